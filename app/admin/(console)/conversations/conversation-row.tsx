import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/app/admin/_ui/page-parts";
import { readMessageText, summarizeConversation } from "@/db/console/conversation-details";
import type { ConversationHit } from "@/db/console/find-conversations";
import { formatTime } from "@/lib/config/time-zone";
import { conversationPath } from "@/lib/owner/console/links";
import { maskText } from "@/lib/owner/console/masking";
import type { Shop } from "@/lib/shop/shop";
import { FlagBadges } from "../_transcript/flag-badges";

function Excerpt({ text, query }: { text: string; query: string }): ReactNode {
  const [word = ""] = query.split(/\s+/);
  const at = text.toLowerCase().indexOf(word.toLowerCase());
  if (at < 0) return text.slice(0, 120);
  return (
    <>
      {at > 12 && "…"}
      {text.slice(Math.max(0, at - 12), at)}
      <mark className="bg-amber-100">{text.slice(at, at + word.length)}</mark>
      {text.slice(at + word.length, at + 120)}
    </>
  );
}

export async function ConversationRow(props: {
  shop: Shop;
  hit: ConversationHit;
  query?: string;
}): Promise<ReactNode> {
  const { shop, hit, query } = props;
  const summary = await summarizeConversation(shop.db, hit.id);
  if (!summary) return null;
  const { opening, updatedAt, messageCount, flags, queued, reviewedAt, reviewNote } = summary;
  return (
    <li>
      <Link
        href={conversationPath(hit.id)}
        prefetch={false}
        className="block space-y-1 px-4 py-3 hover:bg-stone-50"
      >
        <p className="truncate font-medium">{maskText(opening).slice(0, 120) || "（没有消息）"}</p>
        {query && hit.seq && (
          <p className="truncate text-stone-600">
            <Excerpt text={maskText(await readMessageText(shop.db, hit.seq))} query={query} />
          </p>
        )}
        {reviewNote && <p className="truncate text-stone-600">备注：{maskText(reviewNote)}</p>}
        <p className="flex min-h-5 flex-wrap items-center gap-1.5 text-xs text-stone-500">
          <span className="mr-1 tabular-nums">
            {formatTime(updatedAt, shop.settings.timeZone)} · {messageCount} 条消息
          </span>
          <FlagBadges flags={flags} />
          {reviewedAt && !queued && <Badge tone="good">已处理</Badge>}
        </p>
      </Link>
    </li>
  );
}
