import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { openNearestIndex } from "@/db/shop/vectors";
import { direction } from "@/lib/shop/meaning/vectors";
import { onPostgres } from "../../support/postgres";
import { openTestRuntime } from "../../support/runtime";

async function run(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

test.runIf(onPostgres)(
  "pgvector is used once it is installed, and its index outlasts the process",
  async ({ skip }) => {
    const server = process.env.DAOGOU_TEST_DATABASE_URL;
    if (!(await run(server, "select from pg_available_extensions where name = 'vector'"))[0]) return skip();
    // An extension is a whole database's.
    const name = `vectors_${Date.now()}`;
    await run(server, `create database ${name}`);
    const url = new URL(name, server).href;
    const { db, close } = openTestRuntime({}, { env: { DAOGOU_DATABASE_URL: url } });
    onTestFinished(close);
    expect(await openNearestIndex(db, "first", 50)).toBeUndefined();

    await run(url, "create extension vector");
    const vectors = Array.from({ length: 600 }, (_, n) =>
      direction(Float32Array.from({ length: 50 }, (_, at) => Math.sin((n + 1) * (at + 1) ** 2 * 0.731))),
    );
    const index = await openNearestIndex(db, "first", 50);
    await index.add(new Map(vectors.entries()));
    await index.keepOnly(new Set([...vectors.keys()].filter((key) => key % 3)));
    const query = vectors[598].map((value, at) => value + vectors[99][at]);
    const found = await (await openNearestIndex(db, "first", 50)).nearest(query, 50);
    // Deleted rows take up places until the table is vacuumed.
    expect([found.includes(598), found.includes(99), found.length > 20, found.length <= 50]).toEqual([
      true,
      false,
      true,
      true,
    ]);
    expect((await openNearestIndex(db, "second", 50)).has(598)).toBe(false);
  },
);
