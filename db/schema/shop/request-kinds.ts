import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { OwnRequestKind } from "./records";

export const requestKinds = sqliteTable("request_kinds", {
  name: text().primaryKey(),
  occasion: text().notNull(),
  examples: text({ mode: "json" }).$type<string[]>().notNull(),
  fields: text({ mode: "json" }).$type<OwnRequestKind["fields"]>().notNull(),
  states: text({ mode: "json" }).$type<OwnRequestKind["states"]>().notNull(),
  byItem: integer({ mode: "boolean" }).notNull(),
  once: integer({ mode: "boolean" }).notNull(),
  photos: text().$type<"optional" | "required">(),
  terms: text().notNull(),
  demo: integer({ mode: "boolean" }).notNull().default(false),
});
