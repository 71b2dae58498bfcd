// What a lone server keeps in its memory or its home, and several servers must share. No backup needs these rows.
import { blob, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** A rate limit's current minute. */
export const rateWindows = sqliteTable("rate_windows", {
  key: text().primaryKey(),
  startedAt: integer().notNull(),
  used: integer().notNull(),
});

/** config.yaml, .env and the skills, by their path in a home. */
export const settingFiles = sqliteTable("setting_files", {
  path: text().primaryKey(),
  text: text().notNull(),
});

/** Files that wait to be imported. */
export const uploadParts = sqliteTable(
  "upload_parts",
  {
    id: text().notNull(),
    part: integer().notNull(),
    at: integer().notNull(),
    bytes: blob({ mode: "buffer" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.id, table.part] })],
);
