// The list's filters and the overview's figures share these definitions, so a figure and its link agree.
import { type SQL, sql } from "drizzle-orm";
import type { Rating } from "@/lib/protocol/messages";
import type { Flag } from "@/lib/protocol/trace";

/** Holds for a conversation that has a row in `table` meeting `where`. */
export interface Condition {
  table: SQL;
  /** The column that holds the conversation's id. */
  key: SQL;
  where: SQL;
}

const during = (column: string, { from = 0, to = Number.MAX_SAFE_INTEGER }: Partial<Period>): SQL =>
  sql`${sql.raw(column)} >= ${from} and ${sql.raw(column)} < ${to}`;
const rowsOf = (table: string, where: SQL): Condition => ({
  table: sql.raw(table),
  key: sql`conversation_id`,
  where,
});

export const inQueue = (period: Partial<Period>): Condition => rowsOf("review_queue", during("at", period));

export const started = (period: Partial<Period>): Condition => ({
  table: sql`conversations`,
  key: sql`id`,
  where: during("created_at", period),
});

export const byModel = (model: string | null, period: Partial<Period>): Condition =>
  rowsOf(
    "turns",
    sql`model ${model === null ? sql`is null` : sql`= ${model}`} and ${during("started_at", period)}`,
  );

const rated = (rating: Rating, period: Partial<Period>): SQL =>
  sql`rating = ${rating} and ${during("created_at", period)}`;
const UNTROUBLED = sql`not exists (
  select 1 from flags where conversation_id = messages.conversation_id and flag in ('handoff', 'thumbs_down'))`;

/** A filter's flag, rating, event, model and outcome, each within its period. */
export function conditionsOf(filter: ConversationFilter): Condition[] {
  const { flag, rating, event, model, resolved } = filter;
  return [
    flag && rowsOf("flags", sql`flag = ${flag} and ${during("at", filter)}`),
    rating && rowsOf("messages", rated(rating, filter)),
    event && rowsOf("shopper_events", sql`type = ${event} and ${during("at", filter)}`),
    model !== undefined && byModel(model, filter),
    resolved && rowsOf("messages", sql`${rated("up", filter)} and ${UNTROUBLED}`),
  ].filter((condition) => typeof condition === "object");
}

/** From `from` up to, but not including, `to`. */
export interface Period {
  from: number;
  to: number;
}

/** The period applies to whatever else is chosen (a message, a flag…); alone, to the start. */
export interface ConversationFilter extends Partial<Period> {
  query?: string;
  queued?: boolean;
  flag?: Flag;
  rating?: Rating;
  event?: "product_click" | "cart_add";
  /** Null selects replies that no model wrote. */
  model?: string | null;
  resolved?: boolean;
}
