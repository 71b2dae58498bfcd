import { matchExpression } from "../chat/transcript-search";
import type { Database } from "../connection/database";
import {
  type Condition,
  type ConversationFilter,
  conditionsOf,
  IN_QUEUE,
  parametersOf,
  STARTED,
} from "./conditions";

export interface ConversationHit {
  id: string;
  /** In a search, the newest message that matches. */
  seq?: number;
}

/** Up to this many rows, listing a condition's conversations beats testing each conversation in turn. */
const FEW_ROWS = 5000;

/** Messages are numbered as they arrive, so a period is a range of the search index's row ids. */
const SENT_DURING = `BETWEEN (SELECT seq FROM messages WHERE created_at >= @from ORDER BY created_at, seq LIMIT 1)
  AND (SELECT seq FROM messages WHERE created_at < @to ORDER BY created_at DESC, seq DESC LIMIT 1)`;

/** Each query tests the conditions as it walks an index in the order shown, and stops at a full page. */
function buildQuery(db: Database, filter: ConversationFilter): string {
  const conditions = [...conditionsOf(filter), ...(filter.query && filter.queued ? [IN_QUEUE] : [])];
  const dated = filter.from !== undefined || filter.to !== undefined;
  const isRare = ({ table, where }: Condition): boolean =>
    !db.chat.$client
      .prepare(`SELECT 1 FROM ${table} WHERE ${where} LIMIT 1 OFFSET ${FEW_ROWS}`)
      .get(parametersOf(filter));

  // A leading + keeps SQLite from choosing the index on what follows it.
  const testsOn = (id: string, isAmong: (ids: string) => string): string =>
    conditions
      .map((condition) => {
        const { table, key, where } = condition;
        return isRare(condition)
          ? isAmong(`SELECT ${key} FROM ${table} WHERE ${where}`)
          : `(SELECT 1 FROM ${table} WHERE ${key} = ${id} AND +(${where}))`;
      })
      .join(" AND ") || "1";

  if (filter.query) {
    const tests = testsOn(
      "m.conversation_id",
      (ids) => `+hit.rowid IN (SELECT seq FROM messages WHERE conversation_id IN (${ids}))`,
    );
    return `SELECT m.conversation_id AS id, m.seq FROM transcript_index(@match) hit
            CROSS JOIN messages m ON m.seq = +hit.rowid
            WHERE ${tests} ${dated ? `AND hit.rowid ${SENT_DURING}` : ""} ORDER BY hit.rowid DESC`;
  }
  const walk = ({ table, key, where }: Condition, time: string): string =>
    `SELECT c.${key} AS id FROM ${table} c
     WHERE ${where} AND ${testsOn(`c.${key}`, (ids) => `c.${key} IN (${ids})`)}
     ORDER BY ${time} DESC, c.${key} DESC`;
  if (filter.queued) return walk(IN_QUEUE, "at");
  if (!dated) return walk({ ...STARTED, where: "1" }, "updated_at");
  // What happened during the period may belong to a conversation that began before it.
  return walk(conditions.length > 0 ? { ...STARTED, where: "created_at < @to" } : STARTED, "created_at");
}

/** Newest first: by matching message in a search, by flag in the queue, by start within dates, else by activity. */
export async function findConversations(
  db: Database,
  filter: ConversationFilter,
  { limit, offset } = { limit: Number.POSITIVE_INFINITY, offset: 0 },
): Promise<ConversationHit[]> {
  const match = filter.query ? matchExpression(filter.query) : "";
  if (match === null) return [];
  const statement = db.chat.$client.prepare<object, ConversationHit>(buildQuery(db, filter));
  const hits = new Map<string, ConversationHit>();
  for (const hit of statement.iterate({ ...parametersOf(filter), match })) {
    if (!hits.has(hit.id)) hits.set(hit.id, hit);
    if (hits.size >= offset + limit) break;
  }
  return [...hits.values()].slice(offset);
}
