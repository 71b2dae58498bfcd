// The PostgreSQL schema. It is derived from the SQLite one, so a column is declared once and holds the same values in both.

import { type Column, getTableName, is, SQL, sql } from "drizzle-orm";
import * as pg from "drizzle-orm/pg-core";
import { getTableConfig, type SQLiteTable } from "drizzle-orm/sqlite-core";
import { nameOf } from "../connection/statements";
import { savedChecks, savedReplies } from "../schema/chat/console";
import { gaps } from "../schema/chat/conversations";
import { products } from "../schema/shop/catalog";
import { knowledge } from "../schema/shop/knowledge";
import { CHAT_TABLES, keyOf, REPLICA_TABLES, SHOP_TABLES, wholeKeyOf } from "../schema/tables";
import { vectors } from "../schema/vectors";

const typed = (type: string) => pg.customType<{ data: unknown }>({ dataType: () => type });
const TYPES: Record<string, ReturnType<typeof typed>> = {
  // Compared by bytes, as SQLite does, whatever the server's locale.
  text: typed('text COLLATE "C"'),
  integer: typed("bigint"),
  real: typed("double precision"),
  blob: typed("bytea"),
};
const whole = (name: string) => pg.bigint(name, { mode: "number" });

/** An index entry holds 2,700 bytes at most, so these go into one as their hashes. */
const LONG: Column[] = [
  gaps.query,
  gaps.unmet,
  knowledge.skus,
  knowledge.categories,
  savedChecks.question,
  savedReplies.text,
];

/** Whether the database numbers the rows. Products are numbered in code, so that their ids have no gaps. */
export const isSerial = (column: Column): boolean =>
  column.primary &&
  column.getSQLType() === "integer" &&
  /^(?:id|seq)$/.test(column.name) &&
  getTableName(column.table) !== getTableName(products);

function mirrorColumn(column: Column): pg.PgColumnBuilderBase {
  const name = nameOf(column);
  if (isSerial(column)) return whole(name).generatedByDefaultAsIdentity();
  const built = (TYPES[column.getSQLType()] as ReturnType<typeof typed>)(name);
  if (column.notNull) built.notNull();
  if (column.default !== undefined) built.default(column.mapToDriverValue(column.default));
  return built;
}

const mirrors: Record<string, pg.PgTableWithColumns<pg.TableConfig>> = {};
const twin = (column: Column): pg.PgColumn =>
  mirrors[getTableName(column.table)]?.[column.name] as unknown as pg.PgColumn;
type Some<T> = [T, ...T[]];

function mirror(table: SQLiteTable): void {
  const { name, columns, indexes, uniqueConstraints, foreignKeys } = getTableConfig(table);
  const own = Object.fromEntries(columns.map((column) => [column.name, mirrorColumn(column)]));
  // SQLite's rowid, which says in what order rows were added.
  const rowid = wholeKeyOf(table) ? undefined : { rowid: whole("rowid").generatedByDefaultAsIdentity() };
  mirrors[name] = pg.pgTable(name, { ...own, ...rowid }, (built) => {
    const index = (named: string, over: (Column | SQL)[], unique: boolean) => {
      const entries = over.map((column) => {
        if (is(column, SQL)) return column;
        if (LONG.includes(column)) return sql.raw(`md5("${nameOf(column)}")`);
        // SQLite puts nulls first, and queries that care say so.
        return sql.raw(`"${nameOf(column)}"${column.notNull ? "" : " NULLS FIRST"}`);
      });
      return (unique ? pg.uniqueIndex : pg.index)(named).on(...(entries as Some<SQL>));
    };
    const mine = (some: Column[]) =>
      some.map((column) => built[column.name as "rowid"]) as unknown as Some<pg.PgColumn>;
    const unique = (named: string, over: Column[]) =>
      over.some((column) => LONG.includes(column))
        ? index(named, over, true)
        : named.endsWith("_pkey")
          ? pg.primaryKey({ name: named, columns: mine(over) })
          : pg.unique(named).on(...mine(over));
    return [
      ...(keyOf(table)[0] ? [unique(`${name}_pkey`, keyOf(table))] : []),
      ...columns.flatMap((column) =>
        column.isUnique ? unique(`${name}_${nameOf(column)}_unique`, [column]) : [],
      ),
      ...uniqueConstraints.map((constraint) => unique(constraint.getName() as string, constraint.columns)),
      ...indexes.map(({ config }) => {
        const made = index(config.name, config.columns, config.unique);
        return config.where ? made.where(config.where) : made;
      }),
      ...foreignKeys.map(({ reference, onDelete }) => {
        const { columns: from, foreignColumns } = reference();
        const key = {
          name: `${name}_${from.map(nameOf)}_fk`,
          columns: mine(from),
          foreignColumns: foreignColumns.map(twin) as Some<pg.PgColumn>,
        };
        return pg.foreignKey(key).onDelete(onDelete ?? "no action");
      }),
    ];
  }) as never;
}

/** What drizzle-kit writes the migrations from. */
export function postgresTables(): Record<string, pg.PgTable> {
  for (const table of [...SHOP_TABLES, ...CHAT_TABLES, ...REPLICA_TABLES, vectors]) mirror(table);
  return {
    ...mirrors,
    // In SQLite, these two are FTS5 tables.
    transcriptIndex: pg.pgTable(
      "transcript_index",
      {
        rowid: whole("rowid")
          .primaryKey()
          .references(() => mirrors.messages?.seq as pg.PgColumn, { onDelete: "cascade" }),
        pairs: typed("tsvector")("pairs").notNull(),
      },
      ({ pairs }) => [pg.index("transcript_index_pairs").using("gin", pairs)],
    ),
    productTerms: pg.pgTable(
      "product_terms",
      {
        rowid: whole("rowid").primaryKey(),
        terms: pg.text("terms"),
        change: whole("change").generatedByDefaultAsIdentity(),
      },
      ({ change }) => [pg.index("product_terms_change").on(change)],
    ),
  };
}
