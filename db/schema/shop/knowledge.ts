import { customType, index, integer, primaryKey, sqliteTable, text, unique } from "drizzle-orm/sqlite-core";

/** A sorted list as one text, so that it can be part of a key. It may be compared with such a text, too. */
const names = customType<{ data: string[]; driverData: string }>({
  dataType: () => "text",
  toDriver: (list) => [list].flat().join("|"),
  fromDriver: (joined) => (joined ? joined.split("|") : []),
});

export const knowledge = sqliteTable(
  "knowledge",
  {
    id: integer().primaryKey(),
    title: text().notNull(),
    skus: names().notNull(),
    categories: names().notNull(),
    content: text().notNull(),
    startsAt: integer(),
    endsAt: integer(),
    demo: integer({ mode: "boolean" }).notNull().default(false),
  },
  (table) => [unique("knowledge_key").on(table.title, table.skus, table.categories)],
);

/** One row for each thing that an entry is for; see `scopesOf` in db/shop/knowledge.ts. */
export const knowledgeScopes = sqliteTable(
  "knowledge_scopes",
  {
    scope: text().notNull(),
    entryId: integer()
      .notNull()
      .references(() => knowledge.id, { onDelete: "cascade" }),
  },
  (table) => [
    primaryKey({ columns: [table.scope, table.entryId] }),
    index("knowledge_scopes_entry").on(table.entryId),
  ],
);
