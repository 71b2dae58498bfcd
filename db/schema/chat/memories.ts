import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { visitorId } from "./conversations";

export const memories = sqliteTable(
  "memories",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    visitorId: visitorId(),
    /** A shopper has at most one `device` and one `budget`. */
    topic: text().$type<"device" | "budget" | "note">().notNull(),
    text: text().notNull(),
    updatedAt: integer().notNull(),
  },
  (table) => [index("memories_visitor").on(table.visitorId)],
);
