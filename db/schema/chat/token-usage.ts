import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Today's spending, for `limits.tokensPerDay`. Earlier days are deleted, and their addresses with them. */
export const tokenUsage = sqliteTable(
  "token_usage",
  {
    day: text().notNull(),
    /** A client address, or "*" for the whole shop. */
    spender: text().notNull(),
    tokens: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.day, table.spender] })],
);
