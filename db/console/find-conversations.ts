import { and, type SQL, sql } from "drizzle-orm";
import { holdsWords } from "../chat/transcript-search";
import type { Database } from "../connection/database";
import { type Condition, type ConversationFilter, conditionsOf, inQueue, started } from "./conditions";

export interface ConversationHit {
  id: string;
  /** In a search, the newest message that matches. */
  seq?: number;
}

/** Up to this many rows, listing a condition's conversations beats testing each conversation in turn. */
const FEW_ROWS = 5000;

/** A search reads this many matching messages at first, and more each time after. */
const FIRST_MATCHES = 100;

/** The conditions as tests of a row whose conversation is `id`. `isAmong` tests it against a list of conversations. */
async function testsOn(
  { chat }: Database,
  conditions: Condition[],
  id: SQL,
  isAmong = (ids: SQL): SQL => sql`${id} in (${ids})`,
): Promise<SQL[]> {
  const testOf = async ({ table, key, where }: Condition): Promise<SQL> =>
    (await chat.get(sql`select 1 from ${table} where ${where} limit 1 offset ${FEW_ROWS}`))
      ? // A leading + keeps SQLite from choosing the index on what follows it.
        sql`exists (select 1 from ${table} where ${key} = ${id} and ${chat.hint("+")}(${where}) limit 1)`
      : isAmong(sql`select ${key} from ${table} where ${where}`);
  return Promise.all(conditions.map(testOf));
}

/** Messages are numbered as they arrive, so a period is a range of the search index's row ids. */
const sentDuring = ({ from = 0, to = Number.MAX_SAFE_INTEGER }: ConversationFilter): SQL =>
  sql`between (select seq from messages where created_at >= ${from} order by created_at, seq limit 1)
    and (select seq from messages where created_at < ${to} order by created_at desc, seq desc limit 1)`;

const isDated = ({ from, to }: ConversationFilter): boolean => from !== undefined || to !== undefined;

async function search(db: Database, filter: ConversationFilter, wanted: number): Promise<ConversationHit[]> {
  const holds = holdsWords(db, filter.query ?? "");
  if (!holds) return [];
  const rowid = sql`transcript_index.rowid`;
  const unindexed = sql`${db.chat.hint("+")}${rowid}`;
  const tests = await testsOn(
    db,
    [...conditionsOf(filter), ...(filter.queued ? [inQueue(filter)] : [])],
    sql`m.conversation_id`,
    (ids) => sql`${unindexed} in (select seq from messages where conversation_id in (${ids}))`,
  );
  const where = and(holds, ...tests, isDated(filter) ? sql`${rowid} ${sentDuring(filter)}` : undefined);
  const hits = new Map<string, ConversationHit>();
  for (let [before, size] = [sql.empty(), FIRST_MATCHES]; hits.size < wanted; size *= 4) {
    const rows = await db.chat.values<[string, number]>(
      sql`select m.conversation_id, m.seq from transcript_index cross join messages m
          where m.seq = ${unindexed} and ${where} ${before} order by ${rowid} desc limit ${size}`,
    );
    for (const [id, seq] of rows) if (!hits.has(id)) hits.set(id, { id, seq });
    if (rows.length < size) break;
    before = sql`and ${rowid} < ${rows.at(-1)?.[1]}`;
  }
  return [...hits.values()];
}

/** The rows to walk, by an index in the order shown, and the time that they are ordered by. */
function walkOf(filter: ConversationFilter, hasConditions: boolean): [Condition, SQL] {
  if (filter.queued) return [inQueue(filter), sql`at`];
  if (!isDated(filter)) return [{ ...started({}), where: sql`true` }, sql`updated_at`];
  // What happened during the period may belong to a conversation that began before it.
  return [started(hasConditions ? { to: filter.to } : filter), sql`created_at`];
}

/** Newest first: by matching message in a search, by flag in the queue, by start within dates, else by activity. */
export async function findConversations(
  db: Database,
  filter: ConversationFilter,
  { limit, offset } = { limit: 2 ** 31, offset: 0 },
): Promise<ConversationHit[]> {
  if (filter.query) return (await search(db, filter, offset + limit)).slice(offset, offset + limit);
  const conditions = conditionsOf(filter);
  const [{ table, key, where }, time] = walkOf(filter, conditions.length > 0);
  const id = sql`c.${key}`;
  const rows = await db.chat.values<[string]>(
    sql`select ${id} from ${table} c where ${and(where, ...(await testsOn(db, conditions, id)))}
        order by ${time} desc, ${id} desc limit ${limit} offset ${offset}`,
  );
  return rows.map(([id]) => ({ id }));
}
