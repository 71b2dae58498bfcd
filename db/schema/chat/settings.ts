import { sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Single values that the program keeps for itself, such as its signing keys. */
export const storedValues = sqliteTable("stored_values", {
  key: text().primaryKey(),
  value: text({ mode: "json" }).notNull(),
});
