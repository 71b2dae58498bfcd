import { blob, index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { messages, visitorId } from "./conversations";
import { requests } from "./orders";

/** A photo belongs to one message or one request, and goes when that does. With neither, it has not been sent yet. */
export const photos = sqliteTable(
  "photos",
  {
    id: text().primaryKey(),
    visitorId: visitorId(),
    messageSeq: integer().references(() => messages.seq, { onDelete: "cascade" }),
    requestId: text().references(() => requests.id, { onDelete: "cascade" }),
    byStaff: integer({ mode: "boolean" }).notNull(),
    createdAt: integer().notNull(),
    size: integer().notNull(),
    /** Last, so that reading the other columns never reads past it. */
    jpeg: blob({ mode: "buffer" }).notNull(),
  },
  (table) => [
    index("photos_visitor").on(table.visitorId),
    index("photos_message").on(table.messageSeq),
    index("photos_request").on(table.requestId),
    index("photos_created").on(table.createdAt, table.size),
  ],
);
