import { afterAll, expect, test } from "vitest";
import { listPromotions } from "@/db/shop/promotions";
import { exportCsv } from "@/lib/importing/export-csv";
import { importFile } from "@/lib/importing/import-file";
import { applyBatch } from "@/lib/importing/sync/apply-batch";
import { SYNC_SCHEMAS } from "@/lib/importing/sync/schemas";
import { at, openSmallShop } from "../../support/small-shop";

const { shop, db, close } = await openSmallShop();
afterAll(close);
const HEADER = "名称,类型,门槛,优惠,商品编码,分类,开始,结束,可叠加,券码,说明";
const load = (text: string, options = {}) =>
  importFile(shop, { kind: "promotions", name: "a.csv", bytes: Buffer.from(text) }, options);
const find = async (name: string) => (await listPromotions(db)).find((each) => each.name === name);

test.each([
  ["满减,满300元,减30元", { type: "threshold", thresholdCents: 30_000, benefit: 3000, stackable: false }],
  ["折扣,,8.5", { type: "percent", thresholdCents: null, benefit: 850 }],
  ["折扣,无门槛,八五折", { benefit: 850 }],
  ["打折,,85折", { benefit: 850 }],
  [
    "优惠券,,10,CG-101|CG-102,,2026-03-01,2026-03-31,是,NEW10",
    { skus: ["CG-101", "CG-102"], code: "NEW10", endsAt: at("2026-03-31T23:59:59") },
  ],
])("%s is read", async (row, promotion) => {
  expect((await load(`${HEADER}\n甲,${row}`)).rejected).toEqual([]);
  expect(await find("甲")).toMatchObject(promotion);
});

test.each([
  ["折扣,,85", "八五折填 8.5"],
  ["折扣,,0.85", "八五折填 8.5"],
  ["满减,30,300", "填反"],
  ["满减,300,", "减多少元"],
  ["每满减,,30", "需要门槛"],
  ["优惠券,100,9折", "折扣"],
  ["秒杀,100,9", "满减"],
  ["满减,300,30,NO-SUCH", "NO-SUCH"],
  ["满减,300,30,,,2026-04-01,2026-03-01", "早于"],
])("%s is refused with its cause", async (row, cause) => {
  expect((await load(`${HEADER}\n乙,${row}`)).rejected).toMatchObject([
    { row: 2, reason: expect.stringContaining(cause) },
  ]);
  expect(await find("乙")).toBeUndefined();
});

test("an export imports again unchanged, and the sync API changes one field and deletes", async () => {
  await load(`${HEADER}\n丙,折扣,100,8.8,,兔笼,,,是,,说明\n丁,赠品,200,,,,,,是,,送杯子`);
  let csv = "";
  for await (const piece of exportCsv(shop, "promotions")) csv += piece;
  expect(await load(csv)).toMatchObject({ outcome: "accepted", created: 0, updated: 0 });

  const sync = (batch) => applyBatch(shop, "promotions", SYNC_SCHEMAS.promotions.parse(batch));
  expect(await sync({ upsert: [{ name: "丙", benefit: 900 }], delete: ["丁"] })).toMatchObject({
    updated: 1,
    deleted: 1,
  });
  expect(await find("丙")).toMatchObject({ benefit: 900, categories: ["兔笼"], stackable: true });
  expect(await sync({ upsert: [{ name: "丙", type: "threshold" }] })).toHaveProperty("rejected");
});
