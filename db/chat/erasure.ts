// Erasing overwrites a message's words in the search index one by one, which is slow. So it goes in short steps.

import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { and, eq, gt, inArray, lt, notExists, notInArray, type SQL, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { fixedLimit } from "../connection/statements";
import { conversations, messages, purchases, visitors } from "../schema/chat/conversations";
import { memories } from "../schema/chat/memories";
import { requests } from "../schema/chat/orders";
import { OPEN_STATES } from "./requests";
import { unindexMessage } from "./transcript-search";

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
async function inSteps(
  db: Database,
  piece: (tx: Database) => Promise<boolean>,
  { rest = 0, stopped }: Pace = {},
): Promise<void> {
  let more = true;
  let took = 0;
  const step = async (tx: Database): Promise<void> => {
    const start = performance.now();
    do more = await piece(tx);
    while (more && performance.now() - start < STEP_MS);
  };
  while (more) {
    await db.erasing.add(async () => {
      await setImmediate();
      more = !stopped?.();
      if (!more) return;
      const start = performance.now();
      await db.writeChat("erasure", step);
      took = performance.now() - start;
      await sleep(took);
    });
    if (more && rest) await sleep(took * rest);
  }
}

/** Erases the oldest message of a conversation that meets `where`, or the conversation once it is empty. False if none does. */
async function erasePiece(tx: Database, where: SQL): Promise<boolean> {
  const { chat } = tx;
  const ONE = fixedLimit(1);
  const found = await chat.select({ id: conversations.id }).from(conversations).where(where).limit(ONE).get();
  if (!found) return false;
  const { id } = found;
  await tx.writeChat(`conversation:${id}`, async () => {
    const { seq } = messages;
    const oldest = await chat
      .select({ seq })
      .from(messages)
      .where(eq(messages.conversationId, id))
      .orderBy(seq)
      .limit(ONE)
      .get();
    if (oldest) {
      await unindexMessage(tx, oldest.seq);
      await chat.delete(messages).where(eq(seq, oldest.seq)).run();
      return;
    }
    // A request that was filed is the owner's record too, and stays.
    await chat
      .delete(requests)
      .where(and(eq(requests.conversationId, id), eq(requests.state, "proposed")))
      .run();
    await chat.delete(conversations).where(eq(conversations.id, id)).run();
  });
  return true;
}

const scrub = (db: Database): Promise<void> => db.erasing.add(db.engine.scrub);

/** Erases a conversation with its traces and index entries. Its filed requests stay. */
export async function eraseConversation(db: Database, id: string): Promise<void> {
  await inSteps(db, (tx) => erasePiece(tx, eq(conversations.id, id)));
  await scrub(db);
}

/** Erases a shopper's conversations and then, by cascade, their requests and memory. */
export async function eraseShopper(db: Database, visitorId: string): Promise<boolean> {
  let found = false;
  await inSteps(db, async (tx) => {
    if (await erasePiece(tx, eq(conversations.visitorId, visitorId))) return true;
    found = (await tx.chat.delete(visitors).where(eq(visitors.id, visitorId)).run()).changes > 0;
    return false;
  });
  await scrub(db);
  return found;
}

/** Erases what outlives these shoppers' conversations, once it too is old. Open requests stay, as does a choice to turn memory off. */
async function eraseRemains({ chat }: Database, visitorIds: string[], cutoff: number): Promise<void> {
  const without = (table: typeof conversations | typeof requests | typeof memories) =>
    notExists(chat.select({ one: sql`1` }).from(table).where(eq(table.visitorId, visitors.id)));
  const gone = and(inArray(visitors.id, visitorIds), without(conversations));
  const goneIds = chat.select({ id: visitors.id }).from(visitors).where(gone);
  await chat
    .delete(memories)
    .where(and(lt(memories.updatedAt, cutoff), inArray(memories.visitorId, goneIds)))
    .run();
  await chat
    .delete(requests)
    .where(
      and(
        inArray(requests.visitorId, visitorIds),
        // The plus keeps SQLite on the visitors' index.
        sql`${chat.hint("+")}${requests.conversationId} is null`,
        lt(sql`coalesce(${requests.updatedAt}, ${requests.proposedAt})`, cutoff),
        notInArray(requests.state, OPEN_STATES),
      ),
    )
    .run();
  await chat
    .delete(purchases)
    .where(and(inArray(purchases.visitorId, visitorIds), lt(purchases.at, cutoff)))
    .run();
  await chat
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
  await inSteps(db, (tx) => erasePiece(tx, lt(conversations.updatedAt, cutoff)), pace);
  let last = "";
  const nextVisitors = async (tx: Database): Promise<boolean> => {
    const ids = (
      await tx.chat
        .select({ id: visitors.id })
        .from(visitors)
        .where(gt(visitors.id, last))
        .orderBy(visitors.id)
        .limit(VISITORS_AT_ONCE)
        .all()
    ).map(({ id }) => id);
    await eraseRemains(tx, ids, cutoff);
    last = ids.at(-1) ?? last;
    return ids.length === VISITORS_AT_ONCE;
  };
  await inSteps(db, nextVisitors, pace);
  if (!pace.stopped?.()) await scrub(db);
}
