import { and, eq, isNull, lte, ne, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { prepared } from "../connection/statements";
import { handoffs, messages } from "../schema/chat/conversations";
import { insertAlert, type NewAlert } from "./alerts";
import { findConversationOwner } from "./conversations";
import { raiseFlag } from "./flags";
import { insertMessage, type NewMessage } from "./messages";

export type Handoff = typeof handoffs.$inferSelect;

/** A hand-off's next state, with what the shopper and the staff are told of it. */
export interface HandoffChange {
  handoff: Handoff;
  messages?: Pick<NewMessage, "author" | "text" | "staffName" | "photos" | "cards">[];
  alert?: NewAlert;
}

const selectOpen = prepared((chat) =>
  chat
    .select()
    .from(handoffs)
    .where(and(eq(handoffs.conversationId, sql.placeholder("conversationId")), ne(handoffs.state, "closed")))
    .prepare(),
);

/** For use inside a transaction. A conversation has at most one hand-off that is not closed. */
export async function openHandoffOf(db: Database, conversationId: string): Promise<Handoff | undefined> {
  return selectOpen(db.chat).get({ conversationId });
}

/**
 * Shows `decide` the conversation's open hand-off and stores what it returns, all in one transaction.
 * Gives the hand-off as it then stands, or undefined when there is none or the conversation is gone.
 */
export function changeHandoff(
  db: Database,
  conversationId: string,
  at: number,
  decide: (open: Handoff | undefined) => HandoffChange | undefined,
): Promise<Handoff | undefined> {
  return db.writeChat(`conversation:${conversationId}`, async (tx) => {
    if (!(await findConversationOwner(tx, conversationId))) return undefined;
    const open = await openHandoffOf(tx, conversationId);
    const change = decide(open);
    if (!change) return open;
    const { handoff, alert } = change;
    await tx.chat
      .insert(handoffs)
      .values(handoff)
      .onConflictDoUpdate({ target: handoffs.id, set: handoff })
      .run();
    if (!open) await raiseFlag(tx, conversationId, "handoff", at);
    for (const message of change.messages ?? []) await insertMessage(tx, { ...message, conversationId, at });
    if (alert) await insertAlert(tx, alert);
    return handoff;
  });
}

export async function listHandoffs(db: Database, conversationId: string): Promise<Handoff[]> {
  return db.chat
    .select()
    .from(handoffs)
    .where(eq(handoffs.conversationId, conversationId))
    .orderBy(sql`rowid`)
    .all();
}

/** Those waiting since `time` or longer whose shoppers have not been told that nobody is there. */
export async function listUnclaimedHandoffs(db: Database, time: number): Promise<Handoff[]> {
  return db.chat
    .select()
    .from(handoffs)
    .where(and(eq(handoffs.state, "waiting"), isNull(handoffs.awayAt), lte(handoffs.createdAt, time)))
    .all();
}

/** Those held by staff in which something that the shopper wrote by `time` has had no reply from them. */
export async function listAbandonedHandoffs(db: Database, time: number): Promise<Handoff[]> {
  const unansweredSince = sql`(
    select min(created_at) from ${messages} as sent
    where conversation_id = handoffs.conversation_id and author = 'shopper' and created_at >= handoffs.taken_at
      and not exists (
        select 1 from ${messages}
        where conversation_id = sent.conversation_id and author = 'staff' and seq > sent.seq))`;
  return db.chat
    .select()
    .from(handoffs)
    .where(and(eq(handoffs.state, "active"), lte(unansweredSince, time)))
    .all();
}
