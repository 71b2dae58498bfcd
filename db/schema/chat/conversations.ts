import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Author, MessagePart, MessageStatus, Page, Rating } from "@/lib/protocol/messages";
import type { Flag, Gap, TraceEvent } from "@/lib/protocol/trace";
import type { ConversationState } from "./conversation-state";
import type { ToolStep } from "./records";

/** One shopper: a browser, or a signed customer on any number of browsers. */
export const visitors = sqliteTable("visitors", {
  id: text().primaryKey(),
  customerId: text().unique(),
  memoryEnabled: integer({ mode: "boolean" }).notNull().default(true),
  createdAt: integer().notNull(),
});

export const visitorId = () =>
  text()
    .notNull()
    .references(() => visitors.id, { onDelete: "cascade" });

export const conversations = sqliteTable(
  "conversations",
  {
    id: text().primaryKey(),
    visitorId: visitorId(),
    /** The start of the first message. */
    title: text().notNull(),
    createdAt: integer().notNull(),
    updatedAt: integer().notNull(),
    state: text({ mode: "json" }).$type<ConversationState>().notNull().default({}),
    /** Stands in for every message up to `summarizedThrough` (a `messages.seq`) in the model's history. */
    summary: text(),
    summarizedThrough: integer().notNull().default(0),
    compressions: integer().notNull().default(0),
    /** When it first showed a product. */
    productShownAt: integer(),
    reviewedAt: integer(),
    reviewNote: text(),
  },
  (table) => [
    index("conversations_visitor").on(table.visitorId, table.updatedAt),
    index("conversations_updated").on(table.updatedAt, table.id),
    index("conversations_created").on(table.createdAt, table.id),
    index("conversations_product_shown").on(table.productShownAt),
  ],
);

/** A column that ties a row to its conversation, so that erasing the conversation erases the row. */
export const conversationId = () =>
  text()
    .notNull()
    .references(() => conversations.id, { onDelete: "cascade" });

export const messages = sqliteTable(
  "messages",
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    conversationId: conversationId(),
    id: text().notNull(),
    author: text().$type<Author>().notNull(),
    status: text().$type<MessageStatus>().notNull(),
    replyTo: text(),
    /** The text parts joined. */
    text: text().notNull(),
    parts: text({ mode: "json" }).$type<MessagePart[]>().notNull(),
    /** The tool calls behind a reply, kept for the model's history alone. */
    steps: text({ mode: "json" }).$type<ToolStep[]>(),
    page: text({ mode: "json" }).$type<Page>(),
    staffName: text(),
    thinkingMs: integer(),
    rating: text().$type<Rating>(),
    ratingReason: text(),
    createdAt: integer().notNull(),
    /** Until a reply is stored: the server that writes it, and its place among the conversation's unfinished ones. */
    writer: integer(),
    place: integer(),
  },
  (table) => [
    uniqueIndex("messages_id").on(table.conversationId, table.id),
    index("messages_streaming").on(table.status).where(sql`status = 'streaming'`),
    index("messages_created").on(table.createdAt),
    index("messages_rated")
      .on(table.rating, table.createdAt, table.conversationId)
      .where(sql`rating is not null`),
  ],
);

const replySeq = () =>
  integer()
    .primaryKey()
    .references(() => messages.seq, { onDelete: "cascade" });

/** The figures of one reply. Times count milliseconds from the message's arrival. */
export const turns = sqliteTable(
  "turns",
  {
    replySeq: replySeq(),
    conversationId: conversationId(),
    startedAt: integer().notNull(),
    /** The model that wrote the answer; null when code did. */
    model: text(),
    configVersion: text().notNull(),
    firstCardMs: integer(),
    firstThinkingMs: integer(),
    firstAnswerMs: integer(),
    totalMs: integer().notNull(),
    modelCalls: integer().notNull(),
    inputTokens: integer().notNull(),
    outputTokens: integer().notNull(),
    /** In cents, with fractions: one reply usually costs less than one. */
    cost: real().notNull(),
  },
  (table) => [
    index("turns_conversation").on(table.conversationId),
    index("turns_started").on(table.startedAt),
    // Holds every column that the overview sums, so that it never reads the table.
    index("turns_model").on(table.model, table.startedAt, table.inputTokens, table.outputTokens, table.cost),
  ],
);

/** Apart from `turns`, so that statistics never read past a trace. */
export const traces = sqliteTable("traces", {
  replySeq: replySeq(),
  events: text({ mode: "json" }).$type<TraceEvent[]>().notNull(),
});

export const flags = sqliteTable(
  "flags",
  {
    conversationId: conversationId(),
    flag: text().$type<Flag>().notNull(),
    /** When it was last raised. */
    at: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.conversationId, table.flag] }),
    index("flags_flag").on(table.flag, table.at, table.conversationId),
  ],
);

export const gaps = sqliteTable(
  "gaps",
  {
    id: integer().primaryKey(),
    conversationId: conversationId(),
    kind: text().$type<Gap["kind"]>().notNull(),
    sku: text(),
    device: text(),
    query: text(),
    unmet: text(),
    at: integer().notNull(),
    resolvedAt: integer(),
  },
  (table) => [
    index("gaps_kind").on(
      table.kind,
      table.resolvedAt,
      table.sku,
      table.device,
      table.query,
      table.unmet,
      table.conversationId,
    ),
    index("gaps_conversation").on(table.conversationId),
  ],
);

export const shopperEvents = sqliteTable(
  "shopper_events",
  {
    id: integer().primaryKey(),
    conversationId: conversationId(),
    type: text().$type<"product_click" | "cart_add">().notNull(),
    sku: text().notNull(),
    at: integer().notNull(),
  },
  (table) => [
    index("shopper_events_type").on(table.type, table.at, table.conversationId),
    index("shopper_events_conversation").on(table.conversationId),
  ],
);

/** Orders that a shopper's browser has reported as theirs. They count only once the shop's own record agrees. */
export const purchases = sqliteTable(
  "purchases",
  { visitorId: visitorId(), orderNo: text().notNull(), at: integer().notNull() },
  (table) => [primaryKey({ columns: [table.visitorId, table.orderNo] }), index("purchases_at").on(table.at)],
);

export const handoffs = sqliteTable(
  "handoffs",
  {
    id: text().primaryKey(),
    conversationId: conversationId(),
    reason: text().notNull(),
    state: text().$type<"waiting" | "active" | "closed">().notNull(),
    staffName: text(),
    createdAt: integer().notNull(),
    /** When the shopper was told that nobody is there. */
    awayAt: integer(),
    takenAt: integer(),
    closedAt: integer(),
  },
  (table) => [
    index("handoffs_conversation").on(table.conversationId),
    index("handoffs_state").on(table.state),
  ],
);
