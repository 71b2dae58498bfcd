import { getTableName, sql } from "drizzle-orm";
import { getTableConfig } from "drizzle-orm/pg-core";
import { expect, onTestFinished, test } from "vitest";
import { postgresTables } from "@/db/postgres/schema";
import { CHAT_TABLES, REPLICA_TABLES, SHOP_TABLES } from "@/db/schema/tables";
import { ON_FILES, onPostgres } from "../../support/postgres";
import { openTestRuntime } from "../../support/runtime";

/** Each database has these in a form of its own. */
const OWN = /^(?:sqlite_|product_terms|transcript_index|daogou_migrations|vectors)/;
const TYPES = { bigint: "integer", 'text COLLATE "C"': "text", "double precision": "real", bytea: "blob" };

function open(env = {}) {
  const rig = openTestRuntime({}, { env });
  onTestFinished(rig.close);
  return rig.db;
}

/** What a query gives, as sorted lines that start with a table's name. */
const linesOf = (rows: unknown[][]) =>
  rows
    .filter(([table, column]) => !OWN.test(`${table}`) && column !== "rowid")
    .map((row) => row.join(" "))
    .sort();

async function inSqlite(query: string) {
  const { shop, chat } = open(ON_FILES);
  return linesOf((await Promise.all([shop, chat].map((file) => file.values(sql.raw(query))))).flat());
}
const inPostgres = async (query: string) => linesOf(await open().chat.values(sql.raw(query)));

const COLUMNS = `select t.name, c.name, lower(c.type), c."notnull" or c.pk > 0
  from sqlite_schema t, pragma_table_info(t.name) c where t.type = 'table'`;

test("the migrations make the listed tables, and no trigger", async () => {
  const listed = [...SHOP_TABLES, ...CHAT_TABLES, ...REPLICA_TABLES].map(getTableName).sort();
  expect(await inSqlite("select name from sqlite_schema where type in ('table', 'trigger')")).toEqual(listed);
});

test("the PostgreSQL schema has SQLite's columns", async () => {
  const columns = Object.values(postgresTables())
    .map(getTableConfig)
    .flatMap(({ name, columns }) =>
      columns.map((one) => [name, one.name, TYPES[one.getSQLType()], Number(one.notNull)]),
    );
  expect(linesOf(columns)).toEqual(await inSqlite(COLUMNS));
});

test.runIf(onPostgres)(
  "both databases' migrations make the same columns, keys, references and indexes",
  async () => {
    const own = "c.relnamespace = current_schema()::text::regnamespace";
    const types = Object.entries(TYPES).map(([from, to]) => `when '${from}' then '${to}'`);
    expect(
      await inPostgres(`select c.relname, attname,
        case format_type(atttypid, null) || coalesce(' COLLATE "' || collname || '"', '') ${types.join(" ")} end, attnotnull::int
      from pg_class c join pg_attribute on attrelid = c.oid and attnum > 0 left join pg_collation l on l.oid = attcollation
      where ${own} and relkind = 'r'`),
    ).toEqual(await inSqlite(COLUMNS));

    expect(
      await inPostgres(`select c.relname, attname, confrelid::regclass::text, case confdeltype when 'c' then 'CASCADE' when 'n' then 'SET NULL' end
      from pg_constraint join pg_class c on c.oid = conrelid join pg_attribute on attrelid = c.oid and attnum = conkey[1]
      where ${own} and contype = 'f'`),
    ).toEqual(
      await inSqlite(
        `select t.name, k."from", k."table", k.on_delete from sqlite_schema t, pragma_foreign_key_list(t.name) k`,
      ),
    );

    const indexes = await inPostgres(`select c.relname, indisunique::int,
      (select string_agg(pg_get_indexdef(indexrelid, n, true), ',' order by n) from generate_series(1, indnatts) n)
    from pg_index join pg_class c on c.oid = indrelid where ${own}`);
    expect(indexes.map((line) => line.replace(/md5\(|[)"]/g, "")).sort()).toEqual(
      await inSqlite(`select t.name, i."unique", (select group_concat(name) from pragma_index_info(i.name))
        from sqlite_schema t, pragma_index_list(t.name) i where t.type = 'table'
      union all select t.name, 1, c.name from sqlite_schema t, pragma_table_info(t.name) c
        where c.pk and lower(c.type) = 'integer' and not exists (select 1 from pragma_index_list(t.name) where origin = 'pk')`),
    );
  },
);
