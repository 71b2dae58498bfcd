import { type ReactNode, useState } from "react";
import type { ChatMessage, Rating } from "@/lib/protocol/messages";
import { useActions } from "./actions";
import { CopyButton } from "./copy-button";
import { Icon } from "./icon";
import { textOf, withAiLabel } from "./message-text";

const REASONS = ["答非所问", "信息有误", "推荐不合适", "没解决问题"];
const THUMBS = [
  ["up", "有帮助"],
  ["down", "没帮助"],
] as const;

/** Who wrote a reply, how it ended, and what the shopper thinks of it. */
export function ReplyFooter({ message }: { message: ChatMessage }): ReactNode {
  const actions = useActions();
  const [asking, setAsking] = useState<"reason" | "thanks">();
  const { author, status, rating, replyTo } = message.metadata;
  const text = textOf(message);
  const rate = (next: Rating | null, reason?: string) => {
    actions?.rate(message.id, next, reason);
    setAsking(reason ? "thanks" : next === "down" ? "reason" : undefined);
  };

  return (
    <>
      <div className="dg-reply-footer">
        <span className="dg-mark">{author === "ai" ? "AI 生成" : "自动回复"}</span>
        {status === "stopped" && <span>已停止</span>}
        {status === "interrupted" && <span>回复中断了</span>}
        {status === "interrupted" && actions && replyTo && (
          <button type="button" className="dg-text-button" onClick={() => actions.retry(replyTo)}>
            重试
          </button>
        )}
        {actions && status !== "streaming" && text && (
          <>
            <CopyButton label="复制" text={author === "ai" ? withAiLabel(text) : text} />
            {THUMBS.map(([value, label]) => (
              <button
                key={value}
                type="button"
                className="dg-icon-button"
                aria-label={label}
                title={label}
                data-rating={value}
                aria-pressed={rating === value}
                onClick={() => rate(rating === value ? null : value)}
              >
                <Icon name="thumb" />
              </button>
            ))}
          </>
        )}
        {asking === "thanks" && <span role="status">感谢您的反馈</span>}
      </div>
      {asking === "reason" && (
        <form
          className="dg-card dg-form"
          aria-label="哪里不满意"
          onSubmit={(event) => {
            event.preventDefault();
            const reason = String(new FormData(event.currentTarget).get("reason")).trim();
            if (reason) rate("down", reason);
          }}
        >
          <b>哪里不满意？</b>
          <div className="dg-chips">
            {REASONS.map((reason) => (
              <button key={reason} type="button" className="dg-chip" onClick={() => rate("down", reason)}>
                {reason}
              </button>
            ))}
          </div>
          <div className="dg-line">
            <input name="reason" aria-label="其他原因" placeholder="其他原因" maxLength={200} required />
            <button type="submit" className="dg-button">
              提交
            </button>
          </div>
        </form>
      )}
    </>
  );
}
