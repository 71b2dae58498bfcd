import type { ReactNode } from "react";
import type { TurnResult } from "@/lib/chat/types";
import { MessageView } from "@/lib/widget/messages/message-view";
import "@/lib/widget/messages/messages.css";
import { Notice } from "../../_ui/notice";
import { TurnTrace } from "../_transcript/turn-trace";

/** A reply as a shopper would see it, beside how it came about. */
export function TracedReply({ result }: { result: TurnResult }): ReactNode {
  const { message, figures, trace, flags } = result;
  return (
    <div className="grid grid-cols-1 items-start gap-x-6 gap-y-2 lg:grid-cols-[6fr_5fr]">
      <div className="min-w-0">
        <MessageView message={message} />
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
