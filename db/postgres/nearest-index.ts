// With pgvector installed, the products' vectors also go into an HNSW index, and no server holds them in memory.
import type { NearestIndex } from "../connection/database";
import { rowInserter } from "../connection/statements";
import { hashOf } from "./client";
import type { Pool } from "./pool";

/** pgvector's limits. */
const MOST = { dimensions: 2000, candidates: 1000 };

const literal = (vector: Float32Array): string => `[${Array.from(vector, (value) => value.toPrecision(4))}]`;

/** The table is one encoder's, and is made anew for another. It is in no migration, since the extension may come later. */
export async function openNearestIndex(
  pool: Pool,
  encoder: string,
  dimensions: number,
): Promise<NearestIndex | undefined> {
  const { connection } = pool;
  const column = async (text: string, on = connection) => (await on.execute(text, [], "values")).rows.flat();
  const [home] = await column(
    "select extnamespace::regnamespace::text from pg_extension where extname = 'vector'",
  );
  if (!home || dimensions > MOST.dimensions) return undefined;

  const table = `nearest_${Math.abs(hashOf(`${encoder}:${dimensions}`))}`;
  await pool.transaction(
    () => "SELECT pg_advisory_xact_lock(hashtext(current_schema() || ':nearest'))",
    async (tx) => {
      const tables = await column(
        "select tablename::text from pg_tables where schemaname = current_schema() and tablename ~ '^nearest_[0-9]+$'",
        tx,
      );
      for (const other of tables) if (other !== table) await column(`drop table ${other}`, tx);
      if (tables.includes(table)) return;
      await column(
        `create table ${table} (key bigint primary key, vector ${home}.vector(${dimensions}))`,
        tx,
      );
      await column(`create index on ${table} using hnsw (vector ${home}.vector_ip_ops)`, tx);
    },
    0,
  );

  const held = new Set((await column(`select key from ${table}`)) as number[]);
  const insert = rowInserter(table, ["key", "vector"], "on conflict do nothing");
  return {
    has: (key) => held.has(key),
    async add(vectors) {
      await insert(
        connection,
        Array.from(vectors, ([key, vector]) => [key, literal(vector)]),
      );
      for (const key of vectors.keys()) held.add(key);
    },
    async keepOnly(keys) {
      const gone = [...held].filter((key) => !keys.has(key));
      if (gone.length > 0) await connection.execute(`delete from ${table} where key = any(?)`, [gone], "run");
      for (const key of gone) held.delete(key);
    },
    async nearest(vector, count) {
      if (held.size <= count) return [...held];
      const text = `select key from ${table} order by vector operator(${home}.<#>) ? limit ?`;
      const { rows } = await pool.transaction(
        () => `SET LOCAL hnsw.ef_search = ${Math.min(count, MOST.candidates)}`,
        (tx) => tx.execute(text, [literal(vector), count], "values"),
        0,
      );
      return rows.flat() as number[];
    },
  };
}
