// Processor time of the queries behind the console's lists, on generated products, fit rows and orders.
import { findRecords, type RecordQuery } from "@/db/console/records";
import { applyPatches } from "@/lib/importing/apply/apply-patches";
import type { RecordKind } from "@/lib/owner/console/records/types";
import { openTestRuntime } from "../support/runtime";

const COUNT = 100_000;
const RUNS = 5;
const GOODS = ["龙井", "普洱", "白茶", "茶具", "礼盒", "保温杯", "紫砂壶"];

const rig = openTestRuntime();
const fill = (kind, count: number, patchOf: (n: number) => object) =>
  applyPatches(
    rig.shop,
    kind,
    Array.from({ length: count }, (_, row) => ({ row, patch: patchOf(row) })),
  );

const titleOf = (n: number) => `特级${GOODS[n % GOODS.length]} ${n % 500}克 家用送礼两相宜`;
const description = "产自高山茶园，手工采摘。".repeat(10);
await fill("products", COUNT, (n) => ({
  sku: `T-${n}`,
  title: titleOf(n),
  priceCents: 100 + n,
  description,
}));
await fill("devices", 50, (n) => ({ name: `茶吧机 X${n}` }));
await fill("fit", COUNT, (n) => ({ sku: `T-${n}`, device: `茶吧机 X${n % 50}`, verdict: "fits" }));
await fill("orders", COUNT, (n) => ({
  orderNo: `86${n}`,
  state: "paid",
  placedAt: n * 60_000,
  items: [{ title: titleOf(n) }],
}));

const CASES: [string, RecordKind, Partial<RecordQuery>][] = [
  ["first page", "products", {}],
  ["last page", "products", { offset: COUNT - 25 }],
  ["common word", "products", { text: "龙井" }],
  ["one code", "products", { text: "t-77777" }],
  ["none sold out", "products", { equal: { stock: 0 } }],
  ["of one product", "fit", { equal: { sku: "T-77777" } }],
  ["common word", "fit", { text: "龙井" }],
  ["first page", "orders", {}],
  ["one number", "orders", { text: "8677777" }],
];
for (const [name, kind, query] of CASES) {
  const start = process.cpuUsage();
  for (let run = 0; run < RUNS; run++) await findRecords(rig.db, kind, { limit: 26, ...query });
  const { user, system } = process.cpuUsage(start);
  console.log(`${kind}, ${name}: ${((user + system) / RUNS / 1000).toFixed(1)} ms`);
}
rig.close();
