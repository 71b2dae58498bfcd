import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { PromotionType } from "./records";

export const promotions = sqliteTable("promotions", {
  name: text().primaryKey(),
  type: text().$type<PromotionType>().notNull(),
  thresholdCents: integer(),
  benefit: integer(),
  skus: text({ mode: "json" }).$type<string[]>().notNull(),
  categories: text({ mode: "json" }).$type<string[]>().notNull(),
  startsAt: integer(),
  endsAt: integer(),
  stackable: integer({ mode: "boolean" }).notNull().default(false),
  code: text(),
  note: text(),
  demo: integer({ mode: "boolean" }).notNull().default(false),
});
