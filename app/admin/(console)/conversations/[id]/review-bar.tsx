import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { ConversationSummary } from "@/db/console/conversation-details";
import { queueNeighbours } from "@/db/console/review-queue";
import { conversationPath } from "@/lib/owner/console/links";
import type { Shop } from "@/lib/shop/shop";
import { ActionForm } from "../../../_ui/action-form";
import { Button, ButtonLink } from "../../../_ui/button";
import { TextField } from "../../../_ui/fields";
import { reviewConversation } from "../actions";
import { Shortcuts } from "./shortcuts";

/** The note, the reviewed mark and the way through the queue, always within a thumb's reach. */
export async function ReviewBar({
  shop,
  summary,
}: {
  shop: Shop;
  summary: ConversationSummary;
}): Promise<ReactNode> {
  const { id, queued, reviewedAt, flaggedAt } = summary;
  const note = summary.reviewNote ?? "";
  const { previous, next } = flaggedAt === null ? {} : await queueNeighbours(shop.db, id, flaggedAt);
  return (
    <ActionForm
      action={reviewConversation}
      values={{ id, seenAt: shop.now(), shownNote: note }}
      className="sticky bottom-16 z-10 flex flex-wrap items-center gap-2 rounded-xl border border-stone-200 bg-white p-2 shadow-lg md:bottom-4"
    >
      <Shortcuts />
      <div className="flex grow-100 basis-72 gap-2">
        <TextField
          key={note}
          label="备注"
          hideLabel
          name="note"
          defaultValue={note}
          maxLength={1000}
          placeholder="备注（顾客看不到）"
          className="flex-1"
        />
        <Button name="intent" value="note">
          保存备注
        </Button>
      </div>
      <div className="flex grow gap-2">
        {previous && (
          <ButtonLink href={conversationPath(previous)} aria-label="上一条" aria-keyshortcuts="K">
            <ChevronLeft aria-hidden className="size-4" />
            <span className="max-lg:hidden">上一条 K</span>
          </ButtonLink>
        )}
        {reviewedAt && !queued ? (
          <Button name="intent" value="unmark" className="grow">
            取消“已处理”
          </Button>
        ) : (
          <Button name="intent" value="mark" variant="primary" aria-keyshortcuts="E" className="grow">
            {queued && (previous || next) ? "已处理，看下一条" : "标为已处理"}
            <span aria-hidden className="max-lg:hidden">
              E
            </span>
          </Button>
        )}
        {next && (
          <ButtonLink href={conversationPath(next)} aria-label="下一条" aria-keyshortcuts="J">
            <span className="max-lg:hidden">下一条 J</span>
            <ChevronRight aria-hidden className="size-4" />
          </ButtonLink>
        )}
      </div>
    </ActionForm>
  );
}
