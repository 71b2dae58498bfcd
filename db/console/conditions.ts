// The list's filters and the overview's figures share these definitions, so a figure and its link agree.
import type { Rating } from "@/lib/protocol/messages";
import type { Flag } from "@/lib/protocol/trace";

/** Holds for a conversation that has a row in `table` meeting `where`. */
export interface Condition {
  table: string;
  /** The column that holds the conversation's id. */
  key: string;
  where: string;
}

const during = (column: string): string => `${column} >= @from AND ${column} < @to`;
const rowsOf = (table: string, where: string): Condition => ({ table, key: "conversation_id", where });

export const IN_QUEUE = rowsOf("review_queue", during("at"));

const RESOLVED = rowsOf(
  "messages",
  `rating = 'up' AND ${during("created_at")} AND NOT EXISTS (
     SELECT 1 FROM flags WHERE conversation_id = messages.conversation_id AND flag IN ('handoff', 'thumbs_down'))`,
);

export const STARTED: Condition = { table: "conversations", key: "id", where: during("created_at") };

/** A filter's flag, rating, event, model and outcome, each within its period. */
export function conditionsOf(filter: ConversationFilter): Condition[] {
  return [
    filter.flag && rowsOf("flags", `flag = @flag AND ${during("at")}`),
    filter.rating && rowsOf("messages", `rating = @rating AND ${during("created_at")}`),
    filter.event && rowsOf("shopper_events", `type = @event AND ${during("at")}`),
    filter.model !== undefined && rowsOf("turns", `model IS @model AND ${during("started_at")}`),
    filter.resolved && RESOLVED,
  ].filter((condition) => typeof condition === "object");
}

export function parametersOf({ from, to, flag, rating, event, model }: ConversationFilter): object {
  return { from: from ?? 0, to: to ?? Number.MAX_SAFE_INTEGER, flag, rating, event, model };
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
