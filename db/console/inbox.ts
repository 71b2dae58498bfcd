import { asc, eq, inArray, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { handoffs, messages } from "../schema/chat/conversations";

export type OpenHandoff = typeof handoffs.$inferSelect & {
  lastSeq: number | null;
  /** The shopper's latest message. */
  said: string | null;
  /** Nobody has taken it, or the shopper has written since the staff last did. */
  needsReply: boolean;
};

/** Those that need a reply first, longest waiting on top. */
export async function listOpenHandoffs(db: Database): Promise<OpenHandoff[]> {
  const latest = (author: string) =>
    sql<
      number | null
    >`(SELECT max(m.seq) FROM messages m WHERE m.conversation_id = ${handoffs.conversationId} AND m.author LIKE ${author})`;
  return (
    await db.chat
      .select({
        handoff: handoffs,
        lastSeq: latest("%"),
        staffSeq: latest("staff"),
        saidSeq: messages.seq,
        said: messages.text,
      })
      .from(handoffs)
      .leftJoin(messages, eq(messages.seq, latest("shopper")))
      .where(inArray(handoffs.state, ["waiting", "active"]))
      .orderBy(asc(handoffs.createdAt), sql`handoffs.rowid`)
      .all()
  )
    .map(({ handoff, lastSeq, staffSeq, saidSeq, said }) => ({
      ...handoff,
      lastSeq,
      said,
      needsReply: handoff.state === "waiting" || (saidSeq ?? 0) > (staffSeq ?? 0),
    }))
    .sort((a, b) => Number(b.needsReply) - Number(a.needsReply));
}
