import { expect, onTestFinished, test } from "vitest";
import { findOrders } from "@/db/shop/orders";
import { showOrder } from "@/lib/agent/tools/get-order";
import { takeWebhook } from "@/lib/importing/sources/webhook";
import { staleOrders } from "@/lib/importing/stale-orders";
import { orderCard } from "@/lib/shop/orders/order-card";
import { startWoo } from "../../../support/platforms/woocommerce";
import { MINUTE, openSource, testClock } from "../../../support/sources";

async function open(ssl = false) {
  const clock = testClock();
  const woo = await startWoo({ now: clock.now, ssl });
  onTestFinished(woo.close);
  const source = { type: "woocommerce", baseUrl: `${woo.url}/`, keyEnv: "KEY", secretEnv: "SECRET" };
  return Object.assign(openSource(source, { KEY: woo.key, SECRET: woo.secret }, clock), { woo });
}

function putShirt(woo) {
  woo.putProduct({
    id: 1,
    name: "T恤 &amp; 背心",
    sku: "T",
    description: "<p>纯棉</p>[gallery ids=1]",
    manage_stock: true,
    stock_quantity: 8,
    categories: [{ id: 3, name: "上衣", slug: "top" }],
    attributes: [
      { name: "尺码", visible: true, options: ["M", "L"] },
      { name: "材质", visible: true, options: ["棉"] },
      { name: "内部批次", visible: false, options: ["B7"] },
    ],
  });
  const size = (option: string) => [{ name: "尺码", option }];
  woo.putVariation(1, {
    id: 2,
    sku: "T-M",
    regular_price: "59",
    sale_price: "49",
    date_on_sale_to: "2026-06-30T23:59:59",
    attributes: size("M"),
  });
  woo.putVariation(1, { id: 3, manage_stock: true, stock_quantity: 0, attributes: size("L") });
  woo.putVariation(1, { id: 4, status: "private", attributes: size("XL") });
}

test("variations inherit from their parent, with sales, stock and the codes of WooCommerce's export", async () => {
  const { woo, sync, product } = await open();
  putShirt(woo);
  woo.putProduct({ id: 5, sku: "", manage_stock: true, stock_quantity: -2, backorders: "notify" });
  for (const [id, fields] of [
    { post_password: "x" },
    { catalog_visibility: "hidden" },
    { regular_price: "" },
  ].entries())
    woo.putProduct({ id: id + 6, ...fields });
  expect((await sync()).products.created).toBe(3);
  const shirt = await product("T-M");
  expect(shirt).toMatchObject({
    ...{
      title: "T恤 & 背心",
      description: "纯棉",
      category: "上衣",
      styleCode: "T",
      variant: "M",
      platformId: "2",
    },
    ...{
      priceCents: 5900,
      salePriceCents: 4900,
      saleEndsAt: Date.parse("2026-06-30T23:59:59+08:00"),
      stock: 8,
    },
  });
  expect(shirt.attributes).toEqual({ 尺码: "M", 材质: "棉" });
  expect([(await product("3")).stock, (await product("5")).stock]).toEqual([0, null]);

  woo.putProduct({ id: 1, attributes: [], categories: [] });
  woo.putVariation(1, { id: 2, sale_price: "" });
  await sync();
  const after = await product("T-M");
  expect([after.attributes, after.category, after.salePriceCents]).toEqual([{ 尺码: "M" }, null, null]);
});

test("a deleted variation's webhook names only itself, and the ping is answered", async () => {
  const { woo, sync, product, runtime } = await open();
  putShirt(woo);
  await sync();
  woo.remove(3);
  for (const { headers, body } of [woo.ping(), woo.webhook("product.deleted", 3, woo.secret)])
    expect(await takeWebhook(runtime, "s", new Headers(headers), Buffer.from(body))).toBe(true);
  await sync("webhook", 1);
  expect([(await product("3")).listed, (await product("T-M")).listed]).toEqual([false, true]);
});

test("the first pull delists what an earlier export brought and the site no longer has", async () => {
  const { woo, sync, load, product } = await open();
  for (let id = 1; id <= 9; id++) woo.putProduct({ id });
  await load("products", `商品编码,商品名称,价格,链接\nW1,甲,1,${woo.url}/?p=1\nOLD,乙,1,${woo.url}/?p=99`);
  expect((await sync("changes", 1)).products).toMatchObject({ created: 8, updated: 1, delisted: 1 });
  expect((await product("OLD")).listed).toBe(false);
});

test.each([false, true])("the secret is in no address (a site that takes a password: %s)", async (ssl) => {
  const { woo, sync } = await open(ssl);
  woo.putProduct({ id: 1 });
  expect((await sync()).products.created).toBe(1);
  expect(woo.requests.join()).not.toContain(woo.secret);
});

test("orders come with their items' codes and tracking, also when tracking is added silently", async () => {
  const { woo, sync, db, clock } = await open();
  putShirt(woo);
  woo.putOrder({ id: 50, customer_id: 7, line_items: [{ product_id: 1, variation_id: 3, quantity: 2 }] });
  woo.putOrder({ id: 51, status: "checkout-draft" });
  woo.putOrder({ id: 52, status: "on-hold" });
  woo.putOrder({ id: 53, status: "engraving" });
  const placedAt = clock.now();
  clock.pass(60 * MINUTE);
  const first = await sync("test");
  expect(JSON.stringify(first)).not.toMatch(/13800138000|张三|示例路/);
  expect((await sync()).problems).toEqual([expect.stringMatching(/^订单 53.*engraving/)]);
  expect(await findOrders(db, ["50", "51", "52", "53"])).toMatchObject([
    {
      state: "paid",
      placedAt,
      customerId: "7",
      recipient: "张三",
      phone: "13800138000",
      address: "上海 示例路1号",
      paidCents: 2000,
      items: [{ sku: "3", quantity: 2, priceCents: 1000 }],
    },
    { state: "unpaid", paidCents: null, customerId: null },
  ]);

  const value = [{ tracking_provider: "顺丰速运", tracking_number: "SF1", date_shipped: "1781500000" }];
  woo.putOrder({
    id: 50,
    date_modified_gmt: "2026-06-15T02:00:00",
    meta_data: [{ key: "_wc_shipment_tracking_items", value }],
  });
  await sync();
  expect(await findOrders(db, ["50"])).toMatchObject([
    { state: "shipped", carrier: "顺丰速运", trackingNo: "SF1", shippedAt: 1_781_500_000_000 },
  ]);
});

test("an order is as fresh as its source's last run, and an answer says when that is long ago", async () => {
  const { woo, sync, db, clock, shop } = await open();
  woo.putOrder({ id: 50 });
  await sync();
  const answer = async () => showOrder(await orderCard(shop, (await findOrders(db, ["50"]))[0]));
  clock.pass(48 * 60 * MINUTE);
  await sync();
  expect((await answer()).facts.updatedAt).toBe("2026-06-17 10:00");
  expect([(await answer()).sentence.includes("的数据"), await staleOrders(shop)]).toEqual([false, null]);
  woo.revoke();
  clock.pass(25 * 60 * MINUTE);
  await sync();
  expect((await answer()).sentence).toContain("这是 2026-06-17 10:00 的数据");
  expect(await staleOrders(shop)).toMatchObject({ hours: 25 });
});

test("a trashed product goes in the next run, and comes back without what it has lost meanwhile", async () => {
  const { woo, sync, product } = await open();
  woo.putProduct({ id: 1, description: "含充电器", attributes: [{ name: "防水", options: ["IPX8"] }] });
  await sync();
  woo.putProduct({ id: 1, status: "trash" });
  expect((await sync("changes", 1)).products.delisted).toBe(1);
  woo.putProduct({ id: 1, status: "publish", description: "", attributes: [] });
  await sync();
  const { listed, description, attributes } = await product("W1");
  expect([listed, description, attributes]).toEqual([true, null, {}]);
});

test("sources leave each other's stock, products and orders alone", async () => {
  const [woo, second] = [await startWoo(), await startWoo()];
  for (const server of [woo, second]) onTestFinished(server.close);
  const platform = ({ url }) => ({ type: "woocommerce", baseUrl: url, keyEnv: "KEY", secretEnv: "SECRET" });
  const file = (path: string, more = {}) => ({ type: "file", kind: "products", path, ...more });
  const sources = {
    second: platform(second),
    stock: file("stock.csv"),
    whole: file("whole.csv", { wholeCatalog: true }),
  };
  const { sync, home, product, db } = openSource(
    platform(woo),
    { KEY: woo.key, SECRET: woo.secret },
    testClock(),
    { sources },
  );
  woo.putProduct({ id: 1 });
  woo.putOrder({ id: 50, customer_id: 7 });
  second.putOrder({ id: 50, customer_id: 8 });
  home.write("stock.csv", "商品编码,库存\nW1,0\n");
  home.write("whole.csv", "商品编码,商品名称,价格\nE1,茶杯,5\n");
  for (const name of ["s", "stock", "whole", "s"]) await sync("full", 9, name);
  expect(await product("W1")).toMatchObject({ stock: 0, listed: true });
  expect((await sync("full", 9, "whole")).products.delisted).toBe(0);
  expect((await sync("full", 0, "second")).problems).toEqual([expect.stringContaining("同号")]);
  expect(await findOrders(db, ["50"])).toMatchObject([{ customerId: "7" }]);
});
