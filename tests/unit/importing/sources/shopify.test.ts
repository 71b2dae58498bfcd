import { expect, onTestFinished, test } from "vitest";
import { findOrders } from "@/db/shop/orders";
import { orderNoOfRemoteId } from "@/db/shop/source-records";
import { takeWebhook } from "@/lib/importing/sources/webhook";
import { startShopify } from "../../../support/platforms/shopify";
import { MINUTE, openSource, testClock } from "../../../support/sources";

async function open(bucket?: object) {
  const clock = testClock();
  const shopify = await startShopify({ now: clock.now, bucket });
  onTestFinished(shopify.close);
  const source = { type: "shopify", baseUrl: shopify.url, keyEnv: "ID", secretEnv: "SECRET" };
  return Object.assign(openSource(source, { ID: shopify.clientId, SECRET: shopify.clientSecret }, clock), {
    shopify,
  });
}

test("variants come with sales, stock over all locations and the codes of Shopify's export, however many there are", async () => {
  const { shopify, sync, product } = await open();
  const size = (value: string) => [{ name: "尺码", value }];
  shopify.putProduct({
    ...{ id: 1, handle: "tee", productType: "上衣", tags: ["新品"], onlineStoreUrl: null },
    variants: [
      {
        id: 11,
        sku: null,
        price: "49.00",
        compareAtPrice: "59.00",
        levels: [3, 4],
        selectedOptions: size("M"),
      },
      { id: 12, tracked: false, levels: [0], selectedOptions: size("L") },
      { id: 13, levels: [-1], inventoryPolicy: "CONTINUE", selectedOptions: size("XL") },
    ],
  });
  shopify.putProduct({ id: 2, variants: Array.from({ length: 300 }, (_, n) => ({ id: 100 + n })) });
  shopify.putProduct({ id: 3, publishedAt: null });
  expect((await sync()).products.created).toBe(303);
  expect(await product("tee-M")).toMatchObject({
    ...{
      priceCents: 5900,
      salePriceCents: 4900,
      stock: 7,
      category: "上衣",
      styleCode: "tee",
      variant: "M",
      platformId: "11",
    },
    ...{ url: "https://shop.example.com/products/tee", attributes: { 尺码: "M", 标签: "新品" } },
  });
  expect([(await product("S12")).stock, (await product("S13")).stock]).toEqual([null, null]);
});

test("stock that changes without its product is found by the next run, or at once by its webhook", async () => {
  const { shopify, sync, product, clock, runtime } = await open();
  shopify.putProduct({ id: 1 });
  clock.pass(60 * MINUTE);
  await sync();
  shopify.setStock(1_000_001, [2, 1], { silent: true });
  await sync();
  expect((await product("S1")).stock).toBe(3);
  shopify.setStock(1_000_001, [0, 0], { silent: true });
  const { headers, body } = shopify.webhook("inventory_levels/update", 1_000_001, shopify.clientSecret);
  await takeWebhook(runtime, "s", new Headers(headers), Buffer.from(body));
  await sync("webhook");
  expect((await product("S1")).stock).toBe(0);
});

test("a small bucket is waited for by its rate, and a page that costs too much is halved", async () => {
  const { shopify, sync, waits } = await open({ size: 1000, restoreRate: 50 });
  for (let id = 1; id <= 1200; id++) shopify.putProduct({ id });
  shopify.before = ({ variables }) => {
    if (variables.ids?.length > 4) variables.ids = Array(200).fill(variables.ids[0]);
  };
  for (let id = 1; id <= 10; id++) shopify.putOrder({ id: 5000 + id });
  expect(await sync()).toMatchObject({ products: { created: 1200 }, orders: { created: 10 } });
  expect(waits.length).toBeGreaterThan(0);
  for (let id = 1; id <= 10; id++) shopify.remove(id, "Product");
  expect((await sync("full")).products.delisted).toBe(10);
  expect(shopify.requests.some(({ variables }) => variables.ids?.length === 4)).toBe(true);
});

test("an order is delivered when all of its parcels are, with their tracking", async () => {
  const { shopify, sync, db } = await open();
  shopify.putProduct({ id: 1, variants: [{ id: 11, sku: null }] });
  const parcel = (number: string, deliveredAt: string | null) => ({
    deliveredAt,
    trackingInfo: [{ company: "SF Express", number }],
    events: [{ status: "IN_TRANSIT", happenedAt: "2026-06-13T01:00:00Z", message: null }],
  });
  const sent = {
    displayFulfillmentStatus: "FULFILLED",
    lineItems: Array(30).fill({ sku: null, variantId: 11 }),
  };
  const arrived = parcel("SF1", "2026-06-14T08:00:00Z");
  shopify.putOrder({
    id: 5_210_499_102,
    name: "#1001",
    ...sent,
    fulfillments: [arrived, { ...parcel("X", null), status: "CANCELLED" }],
  });
  shopify.putOrder({ id: 2, ...sent, fulfillments: [arrived, parcel("SF2", null)] });
  shopify.putOrder({ id: 3, cancelledAt: "2026-06-14T08:00:00Z" });
  shopify.putOrder({ id: 4, displayFinancialStatus: "PENDING" });
  await sync();
  const orders = await findOrders(db, ["#1001", "#2", "#3", "#4"]);
  expect(orders).toMatchObject([
    {
      state: "delivered",
      trackingNo: "SF1",
      deliveredAt: Date.parse(arrived.deliveredAt),
      phone: "+8613800138000",
      events: [{ text: "运输中" }],
    },
    { state: "shipped", trackingNo: "SF1、SF2", deliveredAt: null },
    { state: "cancelled" },
    { state: "unpaid", paidCents: null },
  ]);
  expect(orders[0].items.map(({ sku }) => sku)).toEqual(Array(30).fill("product-1"));
  expect(await orderNoOfRemoteId(db, "5210499102")).toBe("#1001");
});

test("a missing scope is named, and withheld customer data costs only itself", async () => {
  const { shopify, sync, db } = await open();
  shopify.putProduct({ id: 1 });
  shopify.putOrder({ id: 2 });
  shopify.scopes = ["read_products"];
  expect(await sync()).toMatchObject({
    outcome: "failed",
    message: expect.stringContaining("read_orders"),
    products: { created: 1 },
  });
  Object.assign(shopify, { scopes: ["read_products", "read_orders"], protectedData: false });
  expect((await sync()).warnings.join()).toContain("read_customers");
  expect(await findOrders(db, ["#2"])).toMatchObject([{ state: "paid", phone: null, customerId: null }]);
});
