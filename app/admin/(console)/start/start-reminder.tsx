import type { ReactNode } from "react";
import { ButtonLink } from "@/app/admin/_ui/button";
import { Notice } from "@/app/admin/_ui/page-parts";
import { readChecklist, stepsLeft } from "@/lib/owner/console/settings/checklist";
import { getRuntime } from "@/lib/server/runtime/runtime";

export async function StartReminder(): Promise<ReactNode> {
  const left = stepsLeft(await readChecklist(getRuntime()));
  if (!left[0]) return null;
  return (
    <Notice tone="accent">
      <div className="flex items-center justify-between gap-3">
        <p>
          离正式上线还差 {left.length} 步，下一步：{left[0].title}。
        </p>
        <ButtonLink href="/admin/start" variant="primary">
          继续设置
        </ButtonLink>
      </div>
    </Notice>
  );
}
