import { and, asc, count, desc, eq, inArray, lte, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { reviewQueue } from "../schema/chat/console";
import { conversations } from "../schema/chat/conversations";

export async function countQueue(db: Database): Promise<number> {
  return (await db.chat.select({ total: count() }).from(reviewQueue).get())?.total ?? 0;
}

/** The queue runs from the newest flag to the oldest. The conversation itself need not be in it. */
export async function queueNeighbours(
  db: Database,
  id: string,
  flaggedAt: number,
): Promise<{ previous?: string; next?: string }> {
  const { at, conversationId } = reviewQueue;
  const nearest = async (side: "<" | ">", order: typeof asc): Promise<string | undefined> =>
    (
      await db.chat
        .select()
        .from(reviewQueue)
        .where(sql`(${at}, ${conversationId}) ${sql.raw(side)} (${flaggedAt}, ${id})`)
        .orderBy(order(at), order(conversationId))
        .limit(1)
        .get()
    )?.conversationId;
  return { previous: await nearest(">", asc), next: await nearest("<", desc) };
}

/** Marks one conversation, or without `id` the whole queue. A flag raised after `seenAt` stays queued. */
export async function markReviewed(
  db: Database,
  { id, seenAt, at }: { id?: string; seenAt: number; at: number },
): Promise<void> {
  const seen = and(
    lte(reviewQueue.at, seenAt),
    id === undefined ? undefined : eq(reviewQueue.conversationId, id),
  );
  await db.writeChat(`conversation:${id}`, async (tx) => {
    const ids =
      id === undefined
        ? tx.chat.select({ id: reviewQueue.conversationId }).from(reviewQueue).where(seen)
        : [id];
    await tx.chat.update(conversations).set({ reviewedAt: at }).where(inArray(conversations.id, ids)).run();
    await tx.chat.delete(reviewQueue).where(seen).run();
  });
}

/** Takes the mark off, which puts a flagged conversation back in its place. */
export async function unmarkReviewed(db: Database, id: string, flaggedAt: number | null): Promise<void> {
  await db.writeChat(`conversation:${id}`, async (tx) => {
    await tx.chat.update(conversations).set({ reviewedAt: null }).where(eq(conversations.id, id)).run();
    if (flaggedAt === null) return;
    await tx.chat
      .insert(reviewQueue)
      .values({ conversationId: id, at: flaggedAt })
      .onConflictDoNothing()
      .run();
  });
}

export async function saveReviewNote(db: Database, id: string, note: string): Promise<void> {
  await db.chat
    .update(conversations)
    .set({ reviewNote: note || null })
    .where(eq(conversations.id, id))
    .run();
}
