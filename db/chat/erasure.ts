// Erasing overwrites a message's words in the search index one by one, which is slow. So it goes in short steps.

import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { and, eq, gt, inArray, lt, notExists, notInArray, type SQL, sql } from "drizzle-orm";
import { type Database, writeChat } from "../connection/database";
import { conversations, messages, purchases, visitors } from "../schema/chat/conversations";
import { memories } from "../schema/chat/memories";
import { requests } from "../schema/chat/orders";
import { OPEN_STATES } from "./requests";

/** A step ends with the first piece of work that finishes after this long. */
const STEP_MS = 10;
const VISITORS_AT_ONCE = 50;

export interface Pace {
  /** A further pause after each step, as a multiple of the time that it took. Other erasures may use it. */
  rest?: number;
  /** Asked before each step. What is left stays whole enough to be erased later. */
  stopped?(): boolean;
}

/**
 * Repeats `piece` until it says that nothing is left. All erasures take turns, and each step is followed by
 * as long a pause, so that together they leave half of the time to others.
 */
async function inSteps(db: Database, piece: () => boolean, { rest = 0, stopped }: Pace = {}): Promise<void> {
  let more = true;
  let took = 0;
  const step = (): void => {
    const start = performance.now();
    do more = piece();
    while (more && performance.now() - start < STEP_MS);
  };
  while (more) {
    await db.erasing.add(async () => {
      await setImmediate();
      more = !stopped?.();
      if (!more) return;
      const start = performance.now();
      await writeChat(db, step);
      took = performance.now() - start;
      await sleep(took);
    });
    if (more && rest) await sleep(took * rest);
  }
}

/** Erases the oldest message of a conversation that meets `where`, or the conversation once it is empty. False if none does. */
function erasePiece({ chat }: Database, where: SQL): boolean {
  const conversation = chat.select({ id: conversations.id }).from(conversations).where(where).limit(1).get();
  if (!conversation) return false;
  const { id } = conversation;
  const one = chat
    .select({ seq: messages.seq })
    .from(messages)
    .where(eq(messages.conversationId, id))
    .orderBy(messages.seq)
    .limit(1);
  if (chat.delete(messages).where(inArray(messages.seq, one)).run().changes === 0)
    chat.delete(conversations).where(eq(conversations.id, id)).run();
  return true;
}

/** Old copies of deleted pages lie in the write-ahead log until it is emptied. */
function emptyLog(db: Database): Promise<void> {
  return db.erasing.add(() => void db.chat.$client.pragma("wal_checkpoint(TRUNCATE)"));
}

/** Erases a conversation with its traces and index entries. Its filed requests stay. */
export async function eraseConversation(db: Database, id: string): Promise<void> {
  await inSteps(db, () => erasePiece(db, eq(conversations.id, id)));
  await emptyLog(db);
}

/** Erases a shopper's conversations and then, by cascade, their requests and memory. */
export async function eraseShopper(db: Database, visitorId: string): Promise<boolean> {
  let found = false;
  await inSteps(db, () => {
    if (erasePiece(db, eq(conversations.visitorId, visitorId))) return true;
    found = db.chat.delete(visitors).where(eq(visitors.id, visitorId)).run().changes > 0;
    return false;
  });
  await emptyLog(db);
  return found;
}

/** Erases what outlives these shoppers' conversations, once it too is old. Open requests stay, as does a choice to turn memory off. */
function eraseRemains({ chat }: Database, visitorIds: string[], cutoff: number): void {
  const without = (table: typeof conversations | typeof requests | typeof memories) =>
    notExists(chat.select({ one: sql`1` }).from(table).where(eq(table.visitorId, visitors.id)));
  const gone = and(inArray(visitors.id, visitorIds), without(conversations));
  const goneIds = chat.select({ id: visitors.id }).from(visitors).where(gone);
  chat
    .delete(memories)
    .where(and(lt(memories.updatedAt, cutoff), inArray(memories.visitorId, goneIds)))
    .run();
  chat
    .delete(requests)
    .where(
      and(
        inArray(requests.visitorId, visitorIds),
        // The plus keeps SQLite on the visitors' index.
        sql`+${requests.conversationId} is null`,
        lt(sql`coalesce(${requests.updatedAt}, ${requests.proposedAt})`, cutoff),
        notInArray(requests.state, OPEN_STATES),
      ),
    )
    .run();
  chat
    .delete(purchases)
    .where(and(inArray(purchases.visitorId, visitorIds), lt(purchases.at, cutoff)))
    .run();
  chat
    .delete(visitors)
    .where(
      and(
        gone,
        lt(visitors.createdAt, cutoff),
        eq(visitors.memoryEnabled, true),
        without(requests),
        without(memories),
      ),
    )
    .run();
}

/** Erases the conversations last used before `cutoff`, and what is left of shoppers as long gone. */
export async function eraseIdle(db: Database, cutoff: number, pace: Pace): Promise<void> {
  await inSteps(db, () => erasePiece(db, lt(conversations.updatedAt, cutoff)), pace);
  let last = "";
  const nextVisitors = (): boolean => {
    const ids = db.chat
      .select({ id: visitors.id })
      .from(visitors)
      .where(gt(visitors.id, last))
      .orderBy(visitors.id)
      .limit(VISITORS_AT_ONCE)
      .all()
      .map(({ id }) => id);
    eraseRemains(db, ids, cutoff);
    last = ids.at(-1) ?? last;
    return ids.length === VISITORS_AT_ONCE;
  };
  await inSteps(db, nextVisitors, pace);
  if (!pace.stopped?.()) await emptyLog(db);
}
