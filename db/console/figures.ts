import { and, desc, gte, lt } from "drizzle-orm";
import type { Database } from "../connection/database";
import { turns } from "../schema/chat/conversations";
import { type ConversationFilter, conditionsOf, type Period, parametersOf, STARTED } from "./conditions";

/** For each period, the rows (or distinct conversations) that meet a filter of one condition. */
export async function countInPeriods(
  db: Database,
  filter: ConversationFilter,
  periods: Period[],
  unit: "rows" | "conversations" = "rows",
): Promise<number[]> {
  const [condition = STARTED] = conditionsOf(filter);
  const counted = unit === "rows" ? "*" : `DISTINCT +${condition.key}`;
  const statement = db.chat.$client
    .prepare<object, number>(`SELECT count(${counted}) FROM ${condition.table} WHERE ${condition.where}`)
    .pluck();
  return periods.map((period) => statement.get(parametersOf({ ...filter, ...period })) ?? 0);
}

/** Every model that has written a reply, found by hopping along the index. */
export async function listReplyModels(db: Database): Promise<string[]> {
  return db.chat.$client
    .prepare<[], string>(
      `WITH RECURSIVE found(name) AS (
         SELECT min(model) FROM turns
         UNION ALL SELECT (SELECT min(model) FROM turns WHERE model > name) FROM found WHERE name IS NOT NULL)
       SELECT name FROM found WHERE name IS NOT NULL`,
    )
    .pluck()
    .all();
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
  const statement = db.chat.$client.prepare<object, ModelUsage>(
    `SELECT @model AS model, count(*) AS replies, total(input_tokens) AS inputTokens,
            total(output_tokens) AS outputTokens, total(cost) AS cost
     FROM turns WHERE model IS @model AND started_at >= @from AND started_at < @to`,
  );
  return [...(await listReplyModels(db)), null]
    .flatMap((model) => statement.all({ ...period, model }))
    .filter(({ replies }) => replies > 0)
    .sort((a, b) => b.replies - a.replies);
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
