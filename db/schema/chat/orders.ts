import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Parcel, RequestItem, RequestKind, RequestState } from "@/lib/protocol/parts";
import { conversationId, conversations, visitorId } from "./conversations";
import type { RequestRules } from "./records";

/** Orders opened with the phone's digits. */
export const verifiedOrders = sqliteTable(
  "verified_orders",
  { conversationId: conversationId(), orderNo: text().notNull(), at: integer().notNull() },
  (table) => [primaryKey({ columns: [table.conversationId, table.orderNo] })],
);

/**
 * Wrong guesses, kept two hours at most. They belong to no conversation, so deleting one frees no guesses,
 * and they hold only keyed hashes, so they say nothing of a shopper who has been erased.
 */
export const failedGuesses = sqliteTable(
  "failed_guesses",
  {
    guess: text().primaryKey(),
    orderKey: text().notNull(),
    addressKey: text().notNull(),
    at: integer().notNull(),
  },
  (table) => [
    index("failed_guesses_order").on(table.orderKey, table.at),
    index("failed_guesses_address").on(table.addressKey, table.at),
    index("failed_guesses_at").on(table.at),
  ],
);

/** An after-sales request, from the card that proposes it to the owner's decision. */
export const requests = sqliteTable(
  "requests",
  {
    id: text().primaryKey(),
    visitorId: visitorId(),
    /** Null once the conversation is deleted: a filed request is the owner's record too. */
    conversationId: text().references(() => conversations.id, { onDelete: "set null" }),
    orderNo: text().notNull(),
    kind: text().$type<RequestKind>().notNull(),
    state: text().$type<RequestState>().notNull(),
    /** As the shopper saw them. */
    terms: text({ mode: "json" }).$type<string[]>().notNull(),
    /** The titles that the form's `item` field offers. */
    items: text({ mode: "json" }).$type<string[]>().notNull(),
    /** The goods and their counts, for a kind that goes by item. Format 1 has none: `values.item` then says which. */
    lines: text({ mode: "json" }).$type<RequestItem[]>(),
    /** An owner's own kind as it stood, so that changing the kind changes no request. */
    rules: text({ mode: "json" }).$type<RequestRules>(),
    parcel: text({ mode: "json" }).$type<Parcel>(),
    /** The form as filed or, until then, what the shopper has said towards it. */
    values: text({ mode: "json" }).$type<Record<string, string>>(),
    /** Whether the order's own signed-in customer filed it. */
    signed: integer({ mode: "boolean" }).notNull().default(false),
    proposedAt: integer().notNull(),
    filedAt: integer(),
    /** When it was last filed, decided, withdrawn or given a parcel. */
    updatedAt: integer(),
    decisions: text({ mode: "json" })
      .$type<{ decision: "approved" | "refused" | "done"; note: string; by: string; at: number }[]>()
      .notNull()
      .default([]),
  },
  (table) => [
    index("requests_conversation").on(table.conversationId),
    index("requests_visitor").on(table.visitorId),
    index("requests_order").on(table.orderNo),
    index("requests_state").on(table.state, table.filedAt),
    index("requests_updated").on(table.updatedAt, table.id),
  ],
);
