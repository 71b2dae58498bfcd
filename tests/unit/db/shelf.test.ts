import { afterAll, expect, it } from "vitest";
import { countShelf, listShelf, listShelfCategories } from "@/db/shop/storefront";
import { importFile } from "@/lib/importing/import-file";
import { openTestRuntime } from "../../support/runtime";

const { db, shop, close } = openTestRuntime();
afterAll(close);

const files = {
  products: `商品编码,商品名称,价格,库存,分类,款式编码,规格,上架状态,促销价,促销结束,通用
INK-S,墨盒,50,0,耗材,INK,小,上架,,,
INK-L,墨盒,90,5,耗材,INK,大,上架,,,
DRUM,硒鼓,200,0,耗材,,,上架,,,
PAPER,打印纸,100,,纸张,,,上架,20,2030-01-01,是
CARD,卡纸,30,,纸张,,,上架,,,是
OLD,色带,10,9,停产,,,下架,,,是`,
  devices: "机型\nP100",
  fit: "商品编码,机型,适配\nINK-L,P100,有条件\nCARD,P100,不适配",
};
for (const [kind, text] of Object.entries(files)) {
  await importFile(shop, { kind, name: `${kind}.csv`, bytes: Buffer.from(text) }, {});
}

const now = Date.parse("2029-01-01");
const list = (shelf, order?) => listShelf(db, { now, ...shelf }, { order, limit: 10, offset: 0 });

it("shows a style once, by a variant in stock, with sold-out styles last and delisted ones never", async () => {
  expect(await list({})).toEqual(["INK-L", "PAPER", "CARD", "DRUM"]);
  expect(await countShelf(db, { now })).toBe(4);
});

it("sorts by the price of the moment", async () => {
  expect(await list({}, "cheapest")).toEqual(["PAPER", "CARD", "INK-L", "DRUM"]);
  expect(await list({ now: Date.parse("2031-01-01") }, "dearest")).toEqual([
    "DRUM",
    "PAPER",
    "INK-L",
    "CARD",
  ]);
  expect(await list({ onSale: true })).toEqual(["PAPER"]);
});

it("lists for a device only what is known to fit it", async () => {
  expect(await list({ device: "P100" })).toEqual(["INK-L", "PAPER"]);
});

it("keeps categories in the owner's order", async () => {
  expect((await listShelfCategories(db)).map(({ name }) => name)).toEqual(["耗材", "纸张"]);
});
