import type { ReactNode } from "react";
import { formatTime } from "@/lib/config/time-zone";
import type { ReviewedMessage } from "@/lib/owner/console/review";
import { RATING_LABELS } from "@/lib/owner/console/wording";
import { MessageView } from "@/lib/widget/messages/message-view";
import "@/lib/widget/messages/messages.css";
import { Badge } from "@/app/admin/_ui/page-parts";

/** A message as the shopper saw it, with when and where it was sent and how it was rated. */
export function Said({ entry, timeZone }: { entry: ReviewedMessage; timeZone: string }): ReactNode {
  const { message, ratingReason, page } = entry;
  const { author, createdAt, rating } = message.metadata;
  return (
    <div className="min-w-0 space-y-1.5">
      {(author === "shopper" || author === "staff") && (
        <p className={`text-xs text-stone-600 ${author === "shopper" ? "text-right" : ""}`}>
          {page?.sku && `正在看商品 ${page.sku} · `}
          {formatTime(createdAt, timeZone)}
        </p>
      )}
      <MessageView message={message} />
      {rating && (
        <Badge tone={rating === "up" ? "good" : "bad"}>
          顾客评价：{RATING_LABELS[rating]}
          {ratingReason && `（${ratingReason}）`}
        </Badge>
      )}
    </div>
  );
}
