import { blob, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** By encoder, and by the key of the text. In SQLite it has a file of its own, and no migrations. */
export const vectors = sqliteTable(
  "vectors",
  { encoder: text().notNull(), key: integer().notNull(), vector: blob({ mode: "buffer" }).notNull() },
  (table) => [primaryKey({ columns: [table.encoder, table.key] })],
);
