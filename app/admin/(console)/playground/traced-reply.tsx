import type { ReactNode } from "react";
import type { TurnResult } from "@/db/schema/chat/records";
import { MessageView } from "@/lib/widget/messages/message-view";
import "@/lib/widget/messages/messages.css";
import { Notice } from "@/app/admin/_ui/page-parts";
import { Button } from "../../_ui/button";
import { TurnTrace } from "../_transcript/turn-trace";

interface Props {
  result: TurnResult;
  /** Sends a follow-up. Without it, the reply's follow-up buttons are left out. */
  onChoose?(text: string): void;
}

/** A reply as a shopper would see it, beside how it came about. */
export function TracedReply({ result, onChoose }: Props): ReactNode {
  const { message, figures, trace, flags } = result;
  const parts = message.parts.filter(({ type }) => type !== "data-choices");
  const choices = message.parts.flatMap((part) => (part.type === "data-choices" ? part.data.options : []));
  return (
    <div className="grid grid-cols-1 items-start gap-x-6 gap-y-2 lg:grid-cols-[6fr_5fr]">
      <div className="min-w-0 space-y-2">
        <MessageView message={{ ...message, parts }} />
        {onChoose && (
          <div className="flex flex-wrap gap-2">
            {choices.map(({ label, text }) => (
              <Button key={text} type="button" onClick={() => onChoose(text)}>
                {label}
              </Button>
            ))}
          </div>
        )}
      </div>
      <section
        aria-label="回答过程"
        className="min-w-0 space-y-2 rounded-xl border border-stone-200 bg-white p-3"
      >
        {flags.includes("fallback") && <Notice tone="warning">模型没能回答，这一条是基础模式给出的。</Notice>}
        <TurnTrace turn={figures} trace={trace} />
      </section>
    </div>
  );
}
