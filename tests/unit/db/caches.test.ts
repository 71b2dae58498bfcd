import { expect, onTestFinished, test } from "vitest";
import { listShelf } from "@/db/shop/storefront";
import { vocabularyOf } from "@/lib/shop/search/vocabulary";
import { converse } from "../../support/conversation";
import { withImporting } from "../../support/importing";
import { openTestRuntime } from "../../support/runtime";

async function openShop() {
  const rig = withImporting(openTestRuntime());
  onTestFinished(() => rig.close());
  await rig.load(
    "products",
    "商品编码,商品名称,价格,库存,促销价,促销结束\nA,青禾落地风扇,199,5,150,2099-01-01",
  );
  return rig;
}

test("what is learned outlasts prices, stock and orders, and answers still follow them", async () => {
  const { shop, runtime, load } = await openShop();
  const ask = () => converse(runtime).ask("有风扇吗");
  await ask();
  const learned = await vocabularyOf(shop);
  await load("products", "商品编码,促销价,库存\nA,120,0");
  await load("orders", "订单号,订单状态,手机号\n2030010100001,已签收,13800001234");
  expect(await vocabularyOf(shop)).toBe(learned);
  expect((await ask()).cards).toMatchObject([{ priceCents: 12000, inStock: false }]);
  expect((await converse(runtime).ask("查询订单 2030010100001，手机尾号 1234")).one("order")).toBeDefined();
  await load("products", "商品编码,商品名称\nA,青禾台灯");
  expect((await vocabularyOf(shop)).isKind("台灯")).toBe(true);
});

test("a shelf that is kept still loses a sale when it ends", async () => {
  const { shop } = await openShop();
  const onSale = (day: string) =>
    listShelf(shop.db, { onSale: true, now: Date.parse(day) }, { limit: 4, offset: 0 });
  expect([await onSale("2098-12-30"), await onSale("2099-01-03")]).toEqual([["A"], []]);
});
