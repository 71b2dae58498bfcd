import { expect, test } from "vitest";
import { saveOrders } from "@/db/shop/orders";
import { DAY_MS } from "@/lib/config/time-zone";
import { readOverview } from "@/lib/owner/console/overview";
import { shopOf } from "@/lib/shop/shop";
import { converse } from "../../../support/conversation";
import { openRoutes } from "../../../support/routes";
import { refusalOf } from "../../../support/shopper";
import { order } from "../../../support/small-shop";

function open() {
  const rig = openRoutes();
  const put = (orderNo: string, more = {}) =>
    rig.db.writeShop((tx) => saveOrders(tx, [order(orderNo, "paid", { placedAt: rig.clock.time, ...more })]));
  const sales = async () => (await readOverview(shopOf(rig.runtime), 30)).sales;
  return { ...rig, put, sales };
}

test("a reported order counts once it arrives, at the record's amount, and drops out when refunded", async () => {
  const { shopper, put, sales } = open();
  const me = await shopper();
  await me.ask("你好");
  for (const _again of [0, 1])
    expect((await me.request("POST", "/api/purchases", { orderNo: "#A1", paidCents: 1 })).status).toBe(204);
  expect(await sales()).toMatchObject({ orders: 0, awaited: 1 });
  await put("A1");
  expect(await sales()).toMatchObject({
    orders: 1,
    cents: 32_900,
    awaited: 0,
    funnel: { ordered: 1 },
    products: [{ sku: "CG-101", units: 1 }],
  });
  expect((await me.ask("查询订单 A1")).data("order")).toBeUndefined();
  for (const state of ["refunded", "cancelled", "unpaid"]) {
    await put("A1", { state });
    expect((await sales()).orders).toBe(0);
  }
  expect(await refusalOf(me.request("POST", "/api/purchases", {}))).toBe("400 invalid_request");
});

test.each([
  ["within three days of the conversation", 3 * DAY_MS, 1],
  ["later", 3 * DAY_MS + 1, 0],
  ["before the conversation", -3_600_000, 0],
])("an order placed %s", async (_when, offset, count) => {
  const { runtime, clock, shopper, put, sales } = open();
  const guest = await shopper();
  await guest.ask("你好");
  await converse(runtime, { customerId: "c1" }).ask("你好");
  const placedAt = clock.time + offset;
  clock.time = Math.max(clock.time, placedAt);
  await put("SIGNED", { customerId: "c1", placedAt });
  await put("STRANGER", { customerId: "c2", placedAt });
  expect((await sales()).orders).toBe(count);
  await put("GUEST", { placedAt });
  for (const orderNo of ["GUEST", "SIGNED"]) await guest.request("POST", "/api/purchases", { orderNo });
  expect((await sales()).orders).toBe(count * 2);
});
