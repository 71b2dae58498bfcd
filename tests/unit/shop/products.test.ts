import { expect, test } from "vitest";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { compareProducts } from "@/lib/shop/catalog/compare";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { companionsOf } from "@/lib/shop/kits/companions";
import { searchKnowledge } from "@/lib/shop/knowledge/search-knowledge";
import { NOW, openCameraShop } from "../../support/shops";

const shop = await openCameraShop();

test.each([
  ["[CG-2]", "CG-2"],
  ["ｃｇ－２", "CG-2"],
  ["CG-5", undefined],
  ["https://shop.example/p/cage/", "CG-1-BK"],
  ["https://other.example/p/cage?variant=2", undefined],
  ["https://shop.example/item.htm?spm=1&id=8&tab=x#top", "BT-1"],
  ["/item.htm?id=9", undefined],
  ["/item.htm", undefined],
  ["/products/TP-2", "TP-2"],
])("%s is the product %s", async (text, sku) => expect((await findProduct(shop, text))?.sku).toBe(sku));

test("a card has the sale price only while the sale runs, and a delisted product has none", async () => {
  expect(await cardsFor(shop, ["TP-1", "CG-5"])).toMatchObject([
    { priceCents: 19900, listPriceCents: 89900 },
  ]);
  expect((await cardsFor({ ...shop, now: () => NOW + 2 }, ["TP-1"]))[0].priceCents).toBe(89900);
});

test("a comparison marks what differs", async () => {
  const { rows = [] } = (await compareProducts(shop, ["TP-1", "tp-2"], "索尼 A7C")) ?? {};
  expect(rows).toContainEqual({ label: "适配 索尼 A7C", values: ["适配", "不适配"], differs: true });
  expect(rows).toContainEqual({ label: "分类", values: ["三脚架", "三脚架"], differs: false });
  expect(await compareProducts(shop, ["TP-1", "tp-1", "CG-5"])).toBeNull();
});

test("companions connect to the product", async () => {
  expect((await companionsOf(shop, "CG-1-BK")).map(({ sku }) => sku)).toEqual(["HD-2", "AD-1"]);
});

test.each([
  ["包邮不", "运费怎么算？"],
  ["不喜欢能退吗", "支持七天无理由退货吗？"],
  ["用坏了咋办", "保修多久？"],
  ["进水了管吗", "保修多久？"],
  ["能托运吗", "电池可以带上飞机吗？"],
  ["有电池吗", undefined],
  ["可以开发票吗", undefined],
  ["今天天气怎么样", undefined],
])("%s is answered by the policy %s", async (question, heading) => {
  expect((await searchKnowledge(shop, question))[0]?.title).toBe(heading);
});
