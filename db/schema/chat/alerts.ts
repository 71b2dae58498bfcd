import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { conversations } from "./conversations";
import type { AlertEvent } from "./records";

/** The outbox: a row for each event and receiver, kept until it is delivered or given up. */
export const alerts = sqliteTable(
  "alerts",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    conversationId: text().references(() => conversations.id, { onDelete: "cascade" }),
    /** The name of the variable that holds the receiver's address. The address itself is a secret. */
    receiver: text().notNull(),
    event: text({ mode: "json" }).$type<AlertEvent>().notNull(),
    createdAt: integer().notNull(),
    attempts: integer().notNull().default(0),
    nextAttemptAt: integer().notNull(),
  },
  (table) => [
    index("alerts_due").on(table.receiver, table.nextAttemptAt),
    index("alerts_conversation").on(table.conversationId),
  ],
);
