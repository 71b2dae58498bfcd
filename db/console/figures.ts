import { and, type Column, count, desc, gte, lt, type SQL, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { turns } from "../schema/chat/conversations";
import { byModel, type ConversationFilter, conditionsOf, type Period, started } from "./conditions";

/** For each period, the rows (or distinct conversations) that meet a filter of one condition. */
export async function countInPeriods(
  db: Database,
  filter: ConversationFilter,
  periods: Period[],
  unit: "rows" | "conversations" = "rows",
): Promise<number[]> {
  const counts = periods.map((period) => {
    const [{ table, key, where } = started(period)] = conditionsOf({ ...filter, ...period });
    const counted = unit === "rows" ? sql`*` : sql`distinct ${db.chat.hint("+")}${key}`;
    return sql`(select count(${counted}) from ${table} where ${where})`;
  });
  return counts[0] ? db.chat.get<number[]>(sql`select ${sql.join(counts, sql`, `)}`) : [];
}

/** Every model that has written a reply, found by hopping along the index. */
export async function listReplyModels(db: Database): Promise<string[]> {
  const first = (where: SQL): SQL =>
    sql`(select model from turns where ${where} order by model nulls first limit 1)`;
  const rows = await db.chat.values<[string]>(
    sql`with recursive found(name) as (
          select ${first(sql`model is not null`)}
          union all select ${first(sql`model > name`)} from found where name is not null)
        select name from found where name is not null`,
  );
  return rows.flat();
}

export interface ModelUsage {
  model: string | null;
  replies: number;
  inputTokens: number;
  outputTokens: number;
  cost: number;
}

/** Busiest first. */
export async function usageByModel(db: Database, period: Period): Promise<ModelUsage[]> {
  const total = (column: Column) => sql<number>`sum(${column})`;
  const sums = {
    inputTokens: total(turns.inputTokens),
    outputTokens: total(turns.outputTokens),
    cost: total(turns.cost),
  };
  const usage: ModelUsage[] = [];
  for (const model of [...(await listReplyModels(db)), null]) {
    const row = await db.chat
      .select({ replies: count(), ...sums })
      .from(turns)
      .where(byModel(model, period).where)
      .get();
    if (row?.replies) usage.push({ model, ...row });
  }
  return usage.sort((a, b) => b.replies - a.replies);
}

export type Timings = Record<"firstCardMs" | "firstThinkingMs" | "firstAnswerMs" | "totalMs", number | null>;

export async function latestTimings(db: Database, { from, to }: Period, limit: number): Promise<Timings[]> {
  const { firstCardMs, firstThinkingMs, firstAnswerMs, totalMs, startedAt } = turns;
  return db.chat
    .select({ firstCardMs, firstThinkingMs, firstAnswerMs, totalMs })
    .from(turns)
    .where(and(gte(startedAt, from), lt(startedAt, to)))
    .orderBy(desc(startedAt))
    .limit(limit)
    .all();
}
