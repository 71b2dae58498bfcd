import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Keys for the sync API and MCP's order tool. Only a key's hash is kept. */
export const apiKeys = sqliteTable("api_keys", {
  /** The key's first characters, by which the owner recognises it. */
  id: text().primaryKey(),
  name: text().notNull(),
  hash: text().notNull().unique(),
  createdAt: integer().notNull(),
  lastUsedAt: integer(),
});
