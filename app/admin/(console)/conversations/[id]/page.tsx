import { Headset } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, PageHeader } from "@/app/admin/_ui/page-parts";
import { formatTime } from "@/lib/config/time-zone";
import { answerChoices } from "@/lib/owner/console/answers";
import { inboxPath } from "@/lib/owner/console/links";
import type { PageProps } from "@/lib/owner/console/paging";
import type { ReviewedMessage } from "@/lib/owner/console/review";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { type Shop, shopOf } from "@/lib/shop/shop";
import { ButtonLink } from "../../../_ui/button";
import { FlagBadges } from "../../_transcript/flag-badges";
import { loadReview } from "../../_transcript/load-review";
import { RevealButton } from "../../_transcript/reveal-button";
import { Said } from "../../_transcript/said";
import { TurnTrace } from "../../_transcript/turn-trace";
import { ShopperData } from "../../shoppers/shopper-data";
import { ExportLinks } from "../export-links";
import { AnswerForm } from "./answer-form";
import { ReviewBar } from "./review-bar";

export const metadata = { title: "对话记录" };

async function Answering({ shop, entry }: { shop: Shop; entry: ReviewedMessage }): Promise<ReactNode> {
  return (
    <AnswerForm question={entry.question} {...(await answerChoices(shop, entry.message, entry.about))} />
  );
}

export default async function TranscriptPage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const { account, summary, messages, masked, subject, handoffOpen } = await loadReview(
    "/admin/conversations",
    (await params).id,
  );
  const shop = shopOf(getRuntime());
  const { timeZone } = shop.settings;
  const description = (
    <span className="flex flex-wrap items-center gap-1.5">
      {summary.customerId ? `已登录顾客 ${summary.customerId}` : "访客"} ·{" "}
      {formatTime(summary.createdAt, timeZone)}
      <FlagBadges flags={summary.flags} />
      {summary.reviewedAt && !summary.queued && <Badge tone="good">已处理</Badge>}
    </span>
  );
  return (
    <>
      <PageHeader title="对话记录" description={description}>
        {masked && <RevealButton subject={subject} conversationId={summary.id} />}
        <ButtonLink href={inboxPath(summary.id)} variant={handoffOpen ? "primary" : "secondary"}>
          <Headset aria-hidden className="size-4" />
          {handoffOpen ? "顾客在等人工，去接待" : "人工回复"}
        </ButtonLink>
        <ExportLinks of={{ conversation: summary.id }} />
      </PageHeader>
      <ol
        aria-label="对话内容"
        className="space-y-4 rounded-xl border border-stone-200 bg-stone-100 p-3 md:p-5"
      >
        {messages.map((entry) => (
          <li
            key={entry.message.id}
            className="grid grid-cols-1 items-start gap-x-6 gap-y-2 lg:grid-cols-[6fr_5fr]"
          >
            <Said entry={entry} timeZone={timeZone} />
            {entry.turn && (
              <section
                aria-label="回答过程"
                className="min-w-0 space-y-1 rounded-xl border border-stone-200 bg-white p-3"
              >
                <TurnTrace turn={entry.turn} trace={entry.trace ?? []} />
                <Answering shop={shop} entry={entry} />
              </section>
            )}
          </li>
        ))}
      </ol>
      {account.role === "owner" && <ShopperData conversation={summary.id} />}
      <ReviewBar key={summary.id} shop={shop} summary={summary} />
    </>
  );
}
