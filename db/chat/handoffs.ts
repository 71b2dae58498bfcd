import { and, eq, isNull, lte, ne, sql } from "drizzle-orm";
import { type Database, prepared, writeChat } from "../connection/database";
import { handoffs, messages } from "../schema/chat/conversations";
import { insertAlert, type NewAlert } from "./alerts";
import { ownerOf, raiseFlag } from "./conversations";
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
export function openHandoffOf(db: Database, conversationId: string): Handoff | undefined {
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
  return writeChat(db, () => {
    if (!ownerOf(db, conversationId)) return undefined;
    const open = openHandoffOf(db, conversationId);
    const change = decide(open);
    if (!change) return open;
    const { handoff, alert } = change;
    db.chat.insert(handoffs).values(handoff).onConflictDoUpdate({ target: handoffs.id, set: handoff }).run();
    if (!open) raiseFlag(db, conversationId, "handoff", at);
    for (const message of change.messages ?? []) insertMessage(db, { ...message, conversationId, at });
    if (alert) insertAlert(db, alert);
    return handoff;
  });
}

export async function listHandoffs(db: Database, conversationId: string): Promise<Handoff[]> {
  return db.chat.select().from(handoffs).where(eq(handoffs.conversationId, conversationId)).all();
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
