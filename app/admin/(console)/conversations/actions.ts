"use server";
import { redirect } from "next/navigation";
import { z } from "zod";
import { summarizeConversation } from "@/db/console/conversation-details";
import { markReviewed, queueNeighbours, saveReviewNote, unmarkReviewed } from "@/db/console/review-queue";
import { type ActionResult, failed, succeeded, withFields } from "@/lib/owner/console/forms";
import { conversationPath, QUEUE_PATH } from "@/lib/owner/console/links";
import { CONVERSATION_GONE } from "@/lib/owner/console/wording";
import { audit, REVEAL_MINUTES, requireAccount, reveal } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";

const seenAt = z.coerce.number().int();

const reviewSchema = z.object({
  id: z.string(),
  seenAt,
  note: z.string().trim().max(1000, "备注最多 1000 个字"),
  /** The note as the page showed it, so that saving never overwrites what the writer could not see. */
  shownNote: z.string(),
  intent: z.enum(["note", "mark", "unmark"]),
});

export async function reviewConversation(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  return withFields(form, reviewSchema, async ({ id, seenAt, note, shownNote, intent }) => {
    const { db, now } = getRuntime();
    const summary = await summarizeConversation(db, id);
    if (!summary) return failed(CONVERSATION_GONE);
    if (note !== shownNote) {
      if (shownNote !== (summary.reviewNote ?? "")) {
        return failed("原备注里有隐藏的个人信息，或刚被别人改过。请点“显示个人信息”或刷新页面，再修改。");
      }
      await saveReviewNote(db, id, note);
      await audit(account, "修改备注", "", id);
    }
    if (intent === "note") return succeeded("备注已保存。");
    if (intent === "unmark") {
      await unmarkReviewed(db, id, summary.flaggedAt);
      return succeeded("已取消标记。");
    }
    await markReviewed(db, { id, seenAt, at: now() });
    await audit(account, "标为已处理", "", id);
    if (!summary.queued) return succeeded("已标为已处理。");
    const { previous, next = previous } = await queueNeighbours(db, id, summary.flaggedAt ?? 0);
    redirect(next ? conversationPath(next) : QUEUE_PATH);
  });
}

export async function clearQueue(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  return withFields(form, z.object({ seenAt }), async ({ seenAt }) => {
    const { db, now } = getRuntime();
    await markReviewed(db, { seenAt, at: now() });
    await audit(account, "全部标为已处理");
    return succeeded("已全部标为已处理。");
  });
}

export async function revealDetails(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  const schema = z.object({ subject: z.string().min(1).max(200), conversationId: z.string().default("") });
  return withFields(form, schema, async ({ subject, conversationId }) => {
    await reveal(account, subject, (await summarizeConversation(getRuntime().db, conversationId))?.id);
    return succeeded(`${REVEAL_MINUTES} 分钟内可见，这次查看已写入操作记录。`);
  });
}
