import { sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Facts about the shop's data as a whole, written in the same transaction as the data. */
export const shopMeta = sqliteTable("shop_meta", {
  key: text().primaryKey(),
  value: text({ mode: "json" }).notNull(),
});
