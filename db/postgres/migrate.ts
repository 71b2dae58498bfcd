import type { MigrationMeta } from "drizzle-orm/migrator";
import type pg from "pg";
import { tooNew } from "../connection/migrations";
import { hashOf, rethrow } from "./client";

const OLDEST = 150_000;

/** Applies the migrations that the schema lacks, all or none, in one process at a time. Gives the schema's name. */
export async function migrateSchema(client: pg.ClientBase, migrations: MigrationMeta[]): Promise<string> {
  const ask = async (text: string) => (await client.query(text).catch(rethrow)).rows?.[0];
  const { version, encoding, schema, path } = await ask(
    `SELECT current_setting('server_version_num')::int AS version, current_setting('server_encoding') AS encoding,
       current_schema() AS schema, current_setting('search_path') AS path`,
  );
  if (version < OLDEST)
    throw new Error(`需要 PostgreSQL 15 或更新的版本，现在是 ${Math.floor(version / 1e4)}。`);
  if (encoding !== "UTF8") throw new Error(`数据库的编码应为 UTF8，现在是 ${encoding}。`);
  const name: string = schema ?? path.split(",").at(-1).trim().replace(/^"|"$/g, "");
  const quoted = client.escapeIdentifier(name);
  const applied = async (): Promise<number> => {
    const where = `schemaname = ${client.escapeLiteral(name)} AND tablename = 'daogou_migrations'`;
    if (!(await ask(`SELECT 1 FROM pg_tables WHERE ${where}`))) return 0;
    const { count } = await ask("SELECT count(*) FROM daogou_migrations");
    if (count > migrations.length) throw tooNew("PostgreSQL 里的数据");
    return count;
  };
  if ((await applied()) === migrations.length) return name;

  // Taken before the transaction begins, so that it sees the tables of whoever held the lock before.
  await ask(`SELECT pg_advisory_lock(${hashOf(`${name}:migration`)})`);
  await ask("BEGIN");
  if (!schema) await ask(`CREATE SCHEMA IF NOT EXISTS ${quoted}`);
  const done = await applied();
  await ask(
    "CREATE TABLE IF NOT EXISTS daogou_migrations (number int PRIMARY KEY, at timestamptz DEFAULT now())",
  );
  for (const [number, { sql }] of [...migrations.entries()].slice(done)) {
    // drizzle-kit names the schema `public` in references; here a table is always in the connection's own.
    await ask(sql.join(";").replaceAll('"public".', ""));
    await ask(`INSERT INTO daogou_migrations VALUES (${number})`);
  }
  await ask("COMMIT; SELECT pg_advisory_unlock_all()");
  return name;
}
