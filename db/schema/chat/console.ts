import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { conversationId, conversations } from "./conversations";

/** Who did what. It holds no shopper's details, so it outlives erased conversations and removed accounts. */
export const auditLog = sqliteTable(
  "audit_log",
  {
    id: integer().primaryKey(),
    at: integer().notNull(),
    actor: text().notNull(),
    action: text().notNull(),
    detail: text().notNull(),
    conversationId: text().references(() => conversations.id, { onDelete: "set null" }),
  },
  (table) => [index("audit_log_conversation").on(table.conversationId), index("audit_log_at").on(table.at)],
);

/** 待处理: conversations flagged since their last review. `raiseFlag` fills it. */
export const reviewQueue = sqliteTable(
  "review_queue",
  { conversationId: conversationId().primaryKey(), at: integer().notNull() },
  (table) => [index("review_queue_order").on(table.at, table.conversationId)],
);

export const savedChecks = sqliteTable(
  "saved_checks",
  {
    question: text().notNull(),
    /** The product on whose page it is asked, or empty. */
    sku: text().notNull().default(""),
    /** The title of the entry that the answer must cite. */
    policy: text().notNull(),
    createdAt: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.question, table.sku] })],
);

/** What staff often say, shared by all of them. */
export const savedReplies = sqliteTable("saved_replies", {
  id: integer().primaryKey(),
  text: text().notNull().unique(),
});
