import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { getTableName } from "drizzle-orm";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { eraseConversation, eraseShopper } from "@/db/chat/erasure";
import { readShopperData } from "@/db/chat/shopper-data";
import { CHAT_TABLES } from "@/db/schema/tables";
import { applyRetention } from "@/lib/chat/retention";
import { converse } from "../../support/conversation";
import { openDemoRuntime } from "../../support/demo";
import { onPostgres } from "../../support/postgres";
import { rowsOf } from "../../support/rows";
import { seedTranscript } from "../../support/transcripts";

const DAY = 86_400_000;
let demo: Awaited<ReturnType<typeof openDemoRuntime>>;
beforeEach(async () => {
  demo = await openDemoRuntime();
});
afterEach(() => demo.close());

async function talk(secret: string, runtime = demo.runtime) {
  const shopper = converse(runtime);
  for (const text of [
    `记住我喜欢${secret}`,
    `有没有${secret}`,
    "订单 860241730236 尾号 2468 我要退货",
    "转人工",
  ])
    await shopper.ask(text);
  return shopper.visitorId;
}

const filledTables = async (visitorId: string) =>
  Object.entries(await readShopperData(demo.db, visitorId)).flatMap(([table, rows]) =>
    rows.length > 0 ? table : [],
  );

/** On PostgreSQL, which keeps deleted rows until it vacuums, only what a query can still see. */
async function storedBytes() {
  const tables = [...CHAT_TABLES.map(getTableName), "transcript_index"];
  const read = async (table: string) =>
    (await demo.db.chat.execute(`select * from ${table}`, [], "values")).rows;
  if (onPostgres) return Buffer.from((await Promise.all(tables.map(read))).join());
  const files = readdirSync(demo.home.path).filter((name) => name.startsWith("chat.db"));
  return Buffer.concat(files.map((name) => readFileSync(join(demo.home.path, name))));
}

const countOf = async (table: string) => (await rowsOf(demo.db, table)).length;

test("an export holds all of one shopper's data and none of another's", async () => {
  const visitorId = await talk("霁青釉");
  await talk("鳝鱼黄");
  expect(await filledTables(visitorId)).toEqual(
    expect.arrayContaining(["visitors", "messages", "traces", "memories", "requests", "handoffs", "gaps"]),
  );
  const exported = JSON.stringify(await readShopperData(demo.db, visitorId));
  expect([exported.includes("霁青釉"), exported.includes("鳝鱼黄")]).toEqual([true, false]);
});

test("erasure leaves none of a shopper's words in the files, the search index and traces included", async () => {
  const [erased, other] = [await talk("霁青釉"), await talk("鳝鱼黄")];
  await eraseShopper(demo.db, erased);
  const bytes = await storedBytes();
  expect([bytes.includes("霁青"), bytes.includes(erased), bytes.includes("鳝鱼")]).toEqual([
    false,
    false,
    true,
  ]);
  expect(await filledTables(other)).toContain("messages");
});

test("retention erases idle shoppers, keeps recent ones, and does nothing until it is set", async () => {
  const old = await talk("霁青釉", { ...demo.runtime, now: () => Date.now() - 40 * DAY });
  const recent = await talk("鳝鱼黄");
  await applyRetention(demo.runtime);
  expect(await filledTables(old)).toContain("messages");
  demo.home.configure({ retentionDays: 30 });
  await applyRetention(demo.runtime);
  expect(await filledTables(old)).toEqual([]);
  expect(await filledTables(recent)).toContain("memories");
});

/** On a clock by which every piece of work fills a step, gives the message counts that others see meanwhile. */
async function countsSeenDuring(erase: () => Promise<unknown>) {
  let time = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (time += 10));
  const seen = new Set();
  let done = false;
  const erasing = erase().finally(() => {
    done = true;
    clock.mockRestore();
  });
  while (!done) {
    seen.add(await countOf("messages"));
    await setImmediate();
  }
  await erasing;
  return [...seen];
}

test.each([
  ["conversations", () => Promise.all(["a", "b"].map((id) => eraseConversation(demo.db, id)))],
  ["shoppers", () => Promise.all(["a", "b"].map((id) => eraseShopper(demo.db, id)))],
  ["what is idle", () => applyRetention(demo.runtime)],
])("erasing %s lets others run between any two steps, and leaves no word", async (_what, erase) => {
  demo.home.configure({ retentionDays: 30 });
  const turns = [{ ask: "有没有霁青釉" }, { ask: "霁青釉多少钱" }];
  for (const id of ["a", "b"]) await seedTranscript(demo.db, { id, at: 0, turns });
  const seen = await countsSeenDuring(erase);
  // A count on PostgreSQL takes time, in which a step may pass unseen.
  if (!onPostgres) expect(seen).toEqual([8, 7, 6, 5, 4, 3, 2, 1, 0]);
  expect([await countOf("conversations"), (await storedBytes()).includes("霁青")]).toEqual([0, false]);
});

test("retention reaches every idle shopper, and stops when it is turned off", async () => {
  for (let n = 0; n < 120; n++)
    await seedTranscript(demo.db, { id: `v${n}`, at: n % 2 ? 0 : Date.now(), turns: [{ ask: "你好" }] });
  demo.home.configure({ retentionDays: 30 });
  const run = applyRetention(demo.runtime);
  demo.home.configure({ retentionDays: undefined });
  await run;
  expect(await countOf("visitors")).toBe(120);
  demo.home.configure({ retentionDays: 30 });
  await applyRetention(demo.runtime);
  expect([await countOf("visitors"), await countOf("conversations")]).toEqual([60, 60]);
});
