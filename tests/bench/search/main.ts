// Usage: npm run bench:search -- <folder with products.csv and queries.tsv> [encoder folder]

import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { saveProducts } from "@/db/shop/products";
import { findIdsWithTerms } from "@/db/shop/search/postings";
import { termsOf } from "@/db/shop/search/terms";
import { searchSentence } from "@/lib/shop/search/search-sentence";
import { shopOf } from "@/lib/shop/shop";
import { onPostgres } from "../../support/postgres";
import { openTestRuntime } from "../../support/runtime";
import { characterBm25 } from "./character-bm25";
import { grownProduct, modelQueries, type Query, readProducts, readQueries, withSlips } from "./data";
import { encodeReal, NEEDS, standInForGrown } from "./meaning";

const LARGE = 100_000;
const BATCH = 2000;

if (!process.argv[2]) {
  console.error("Usage: npm run bench:search -- <folder with products.csv and queries.tsv> [encoder folder]");
  process.exit(1);
}
const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2]);
const real = readProducts(folder);
const queries = readQueries(folder);
const model = process.argv[3] && resolve(process.env.INIT_CWD ?? ".", process.argv[3]);
const { runtime, db, close } = openTestRuntime(model ? { encoder: { model } } : {});
const shop = shopOf(runtime);

const search = async (query: string) =>
  (await searchSentence(shop, query, { limit: 10 })).products.map(({ sku }) => sku);
const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

async function quality(find: typeof search, set: Query[]) {
  const ranks: number[] = [];
  for (const { query, sku } of set) ranks.push((await find(query)).indexOf(sku) + 1);
  const found = ranks.filter(Boolean);
  const mrr = found.reduce((sum, rank) => sum + 1 / rank, 0) / set.length;
  return `MRR@10 ${mrr.toFixed(3)}  Recall@10 ${(found.length / set.length).toFixed(3)}`;
}

async function speed(label: string, texts: string[]) {
  const times = { wall: [] as number[], CPU: [] as number[] };
  for (const text of texts) {
    const [wall, cpu] = [performance.now(), cpuMs()];
    await search(text);
    times.wall.push(performance.now() - wall);
    times.CPU.push(cpuMs() - cpu);
  }
  const figures = Object.entries(times).map(([clock, all]) => {
    const at = (share: number) => all.sort((a, b) => a - b)[Math.ceil(all.length * share) - 1].toFixed(1);
    return `${clock} p50 ${at(0.5)} p95 ${at(0.95)} max ${at(1)} ms`;
  });
  console.log(`  ${label.padEnd(10)} ${figures.join("   ")}`);
}

async function growTo(from: number, size: number) {
  const started = cpuMs();
  await db.writeShop(async (tx) => {
    for (let at = from; at < size; at += BATCH) {
      await saveProducts(
        tx,
        Array.from({ length: Math.min(BATCH, size - at) }, (_, n) => grownProduct(real, at + n)),
      );
    }
  });
  console.log(
    `\n${size} products (${size - from} written in ${((cpuMs() - started) / 1000).toFixed(1)} s of CPU)`,
  );
  if (!onPostgres) return;
  // What PostgreSQL's autovacuum does by itself within a minute or so, and what each server does as it starts.
  await db.shop.execute("vacuum analyze products, product_traits, product_measures", [], "run");
  const reading = performance.now();
  const lastTerms = [
    termsOf(grownProduct(real, size - 1), { kinds: [] })
      .trim()
      .split(" ")[0],
  ];
  while (!(await findIdsWithTerms(db, lastTerms, size)).includes(size)) await sleep(100);
  console.log(`  Terms read from PostgreSQL in ${((performance.now() - reading) / 1000).toFixed(1)} s`);
}

async function speeds() {
  await speed("needs", NEEDS);
  await speed(
    "keywords",
    queries.map(({ query }) => query),
  );
  await speed(
    "sentences",
    queries.map(({ query }, n) => (n % 2 ? `有没有三百以内的${query}` : `最便宜的${query}是哪个`)),
  );
}

try {
  await growTo(0, real.length);
  if (model) await encodeReal(runtime);
  const baseline = characterBm25(real);
  const sets = {
    "Real queries": queries,
    "With a homophone slip, by rule": withSlips(
      queries,
      real.map(({ title }) => title),
    ),
    "Model numbers from titles, by rule": modelQueries(real),
  };
  for (const [name, set] of Object.entries(sets)) {
    console.log(`  ${name} (${set.length})`);
    console.log(`    Daogou          ${await quality(search, set)}`);
    console.log(`    Character BM25  ${await quality(baseline, set)}`);
  }
  await speeds();
  await growTo(real.length, Math.max(LARGE, real.length));
  if (model) await standInForGrown(runtime, real, LARGE);
  await speeds();
  console.log(`\nPeak memory, writing included: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
} finally {
  runtime.encoders.close();
  runtime.meaning.close();
  await close();
}
