import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Which records a source keeps up to date. Written with the data, and only when it changes. */
export const sourceRecords = sqliteTable(
  "source_records",
  {
    kind: text().notNull(),
    key: text().notNull(),
    source: text().notNull(),
    /** The platform's id of the order, or of the product that this is a variant of. */
    remoteId: text(),
    /** Native headers, and attributes under their prefix. */
    fields: text({ mode: "json" }).$type<string[]>().notNull(),
    /** The source delisted this product for no longer having it, and lists it again if it comes back. */
    gone: integer({ mode: "boolean" }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.kind, table.key, table.source] }),
    index("source_records_remote").on(table.remoteId),
  ],
);
