import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "../../_ui/action-form";
import { Button } from "../../_ui/button";
import { revealDetails } from "../conversations/actions";

/** Pairs with `isRevealed(account, subject)`. */
export function RevealButton(values: { subject: string; conversationId?: string }): ReactNode {
  return (
    <ActionForm action={revealDetails} values={values} className="">
      <Button title="这次查看会写入操作记录">
        <Eye aria-hidden className="size-4" />
        显示个人信息
      </Button>
    </ActionForm>
  );
}
