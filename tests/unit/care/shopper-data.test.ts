import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { eraseShopper, readShopperData } from "@/db/shopper-data";
import { applyRetention } from "@/lib/care/retention";
import { converse } from "../../support/conversation";
import { openDemoRuntime } from "../../support/demo";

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
  const files = readdirSync(demo.home.path).filter((name) => name.startsWith("chat.db"));
  const bytes = Buffer.concat(files.map((name) => readFileSync(join(demo.home.path, name))));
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
