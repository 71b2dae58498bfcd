import { UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import { deleteOrders } from "@/db/shop/orders";
import { signDemoIdentity } from "@/lib/chat/identity";
import { callRoute, openRoutes } from "../../support/routes";
import { refusalOf, signIdentity } from "../../support/shopper";
import { saveSampleOrder } from "./sample-order";

const SECRET = "a-secret-shared-with-the-shop-server";
const withSecret = () => openRoutes({}, { DAOGOU_IDENTITY_SECRET: SECRET });
const exchange = (identity) =>
  callRoute("/api/visitors", { method: "POST", body: JSON.stringify({ identity }) });

test("a token stores nothing until it is used, and works in no other home", async () => {
  const { shopper, rows } = openRoutes();
  const visitor = await shopper();
  expect(await rows("visitors")).toEqual([]);
  const memory = await visitor.request("PATCH", "/api/memory", { enabled: false });
  expect(await memory.json()).toEqual({ enabled: false, entries: [] });
  expect(await rows("visitors")).toHaveLength(1);

  openRoutes();
  expect(await refusalOf(visitor.post("你好"))).toBe("401 invalid_token");
  expect(await refusalOf(callRoute("/api/chat", { method: "POST" }))).toBe("401 invalid_token");
});

test("a customer is one visitor in every browser, until the identity expires", async () => {
  const { shopper, clock } = withSecret();
  const signIn = async (sub, options = {}) =>
    shopper({ identity: await signIdentity(SECRET, { sub, exp: clock.time / 1000 + 60 }), ...options });
  const phone = await signIn("42");
  await phone.ask("你好");
  const { conversationId, path } = phone;
  expect((await (await signIn(42, { conversationId })).transcript()).messages).toHaveLength(2);
  expect(await refusalOf((await signIn("43")).request("GET", path))).toBe("404 not_found");

  clock.time += 60_000;
  expect(await refusalOf(phone.request("GET", path))).toBe("401 identity_expired");
});

test("an identity needs HS256, the shop's secret, a customer and an expiry", async () => {
  const { clock, shopper } = withSecret();
  const exp = clock.time / 1000 + 60;
  const invalid = [
    await signIdentity("another-secret", { sub: "1", exp }),
    await signIdentity(SECRET, { sub: "1", exp }, "HS512"),
    await signIdentity(SECRET, { sub: "1" }),
    await signIdentity(SECRET, { sub: "", exp }),
    new UnsecuredJWT({ sub: "1", exp }).encode(),
    (await shopper()).token,
    "",
  ];
  for (const identity of invalid) expect(await refusalOf(exchange(identity))).toBe("401 invalid_identity");
  const expired = await signIdentity(SECRET, { sub: "1", exp: exp - 61 });
  expect(await refusalOf(exchange(expired))).toBe("401 identity_expired");

  const valid = await signIdentity(SECRET, { sub: "1", exp });
  expect(await refusalOf((await shopper({ token: valid })).post("你好"))).toBe("401 invalid_token");
  openRoutes();
  expect((await (await exchange(valid)).json()).error.message).toContain("DAOGOU_IDENTITY_SECRET");
});

test("the sample sign-in works only for a customer whose orders are all samples", async () => {
  const { runtime, db, shopper, clock } = withSecret();
  await saveSampleOrder(db, { orderNo: "D1", customerId: "c1", demo: true });
  await saveSampleOrder(db, { orderNo: "R1", customerId: "c2" });
  expect(await signDemoIdentity(runtime, "c2")).toBeNull();
  expect(await signDemoIdentity(runtime, "nobody")).toBeNull();

  const identity = await signDemoIdentity(runtime, "c1");
  const sample = await shopper({ identity });
  const real = await shopper({
    identity: await signIdentity(SECRET, { sub: "c1", exp: clock.time / 1000 + 60 }),
  });
  await real.ask("你好");
  expect(await refusalOf(sample.request("GET", real.path))).toBe("404 not_found");

  await saveSampleOrder(db, { orderNo: "R2", customerId: "c1" });
  expect(await refusalOf(sample.post("我的订单"))).toBe("401 identity_expired");
  await db.writeShop((tx) => deleteOrders(tx, ["D1", "R2"]));
  expect(await refusalOf(sample.post("我的订单"))).toBe("401 identity_expired");
  expect(await refusalOf(exchange(identity))).toBe("401 invalid_identity");
});
