import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { listDevices, listFit } from "@/db/shop/fit";
import { listPolicies } from "@/db/shop/knowledge";
import { listOrders } from "@/db/shop/orders";
import { listProducts } from "@/db/shop/products";
import { offerOf } from "@/lib/shop/catalog/offer";
import { resolveDevice } from "@/lib/shop/fit/devices";
import { buildKit } from "@/lib/shop/kits/build-kit";
import { ORDER_STATUS } from "@/lib/shop/orders/states";
import { USUAL_DAYS } from "@/lib/shop/requests/eligibility";
import { searchSentence } from "@/lib/shop/search/search-sentence";
import { openDemoRuntime } from "../../../support/demo";
import { packageRoot } from "../../../support/home";

const DAY = 86_400_000;
// Just after midnight in the shop, when "earlier today" would still lie ahead.
const now = Date.parse("2031-03-01T00:01:00+08:00");
const demo = await openDemoRuntime({}, { now: () => now });
afterAll(() => demo.close());

const { db, shop } = demo;
const products = await listProducts(db, { limit: 1000 });
const devices = await listDevices(db);
const fit = await listFit(db);
const orders = await listOrders(db, { limit: 1000 });
const policies = await listPolicies(db);

describe("the demo's catalogue", () => {
  it("is a whole shop, with every record marked as demo", () => {
    expect(products.filter(({ listed }) => listed).length).toBeGreaterThanOrEqual(150);
    expect(devices.length).toBeGreaterThanOrEqual(30);
    expect(policies.length).toBeGreaterThanOrEqual(15);
    expect([...products, ...devices, ...fit, ...orders, ...policies].filter((row) => !row.demo)).toEqual([]);
  });

  it("has products that are sold out, delisted, and on a running, a past and a coming sale", () => {
    expect(products.some(({ stock }) => stock === 0)).toBe(true);
    expect(products.some(({ listed }) => !listed)).toBe(true);
    expect(products.some((product) => offerOf(product, now).listPriceCents)).toBe(true);
    expect(products.some(({ saleEndsAt }) => saleEndsAt && saleEndsAt < now)).toBe(true);
    expect(products.some(({ saleStartsAt }) => saleStartsAt && saleStartsAt > now)).toBe(true);
  });

  it("gives every product a picture that exists and a link to its own page", () => {
    for (const { sku, imageUrl, url } of products) {
      expect(existsSync(join(packageRoot, "public", imageUrl ?? "none")), sku).toBe(true);
      expect(url).toBe(`/products/${encodeURIComponent(sku)}`);
    }
  });

  it("uses no word that advertising law bans", () => {
    const text = JSON.stringify([products, fit, policies]);
    expect(shop.settings.bannedWords.filter((word) => text.includes(word))).toEqual([]);
  });

  it("sells something that offers each mount that a product needs", () => {
    const offered = new Set(
      products.flatMap(({ provides }) => provides.map((mount) => mount.replace(/×\d+$/, ""))),
    );
    expect(products.flatMap(({ requires }) => requires).filter((mount) => !offered.has(mount))).toEqual([]);
  });

  it("has all three verdicts, each with a note, and gaps", () => {
    expect(new Set(fit.map(({ verdict }) => verdict))).toEqual(new Set(["fits", "conditional", "no"]));
    expect(fit.filter(({ note }) => !note)).toEqual([]);
    const rows = (sku) => fit.filter((row) => row.sku === sku).length;
    expect(products.some(({ sku, universal }) => !universal && rows(sku) < devices.length)).toBe(true);
  });

  it("resolves every alias to its own camera", async () => {
    for (const { name, aliases } of devices) {
      for (const alias of aliases)
        expect(await resolveDevice(shop, alias), alias).toEqual({ status: "found", name });
    }
  });

  it("finds cages through the owner's synonyms", async () => {
    const { products: found } = await searchSentence(shop, "cage", { limit: 3 });
    expect(found.map(({ title }) => title.includes("兔笼"))).toEqual([true, true, true]);
  });

  it("makes kits: one within ¥1,000, one through an adapter, and none for a camera with no parts", async () => {
    const kitFor = (device, budgetCents?) => buildKit(shop, { device, purpose: "手持", budgetCents });
    expect(await kitFor("索尼 A7M4", 100_000)).toHaveProperty("kit.items.length", 3);
    expect(await kitFor("索尼 A7C II")).toHaveProperty(
      "kit.items",
      expect.arrayContaining([expect.objectContaining({ role: "adapter" })]),
    );
    expect(await kitFor("理光 GR III")).toHaveProperty("failure");
  });

  it("keeps a kit to four parts and offers the rest, without blaming the budget", async () => {
    const { kit } = await buildKit(shop, { device: "索尼 A7M4", purpose: "直播", budgetCents: 500_000 });
    expect(kit.items.map(({ sku }) => sku.slice(3, 5)).sort()).toEqual(["LT", "MC", "QR", "TP"]);
    expect(kit.extras[0].sku).toBe("YL-PW841");
    expect(kit.note).not.toContain("预算");
  });
});

describe("the demo's orders", () => {
  it("cover every state", () => {
    expect(new Set(orders.map(({ state }) => state))).toEqual(new Set(Object.keys(ORDER_STATUS)));
  });

  it("happened in order, in the months before loading", () => {
    for (const { orderNo, placedAt, shippedAt, events, deliveredAt } of orders) {
      const times = [
        now - 100 * DAY,
        placedAt,
        shippedAt,
        ...events.map(({ at }) => at),
        deliveredAt,
        now,
      ].filter((time) => time !== null);
      expect(times, orderNo).toEqual(times.toSorted((a, b) => a - b));
    }
  });

  it("lie on both sides of the return window", () => {
    const daysSinceSigning = ({ orderNo }) =>
      (now - orders.find((order) => order.orderNo === orderNo).deliveredAt) / DAY;
    expect(daysSinceSigning(demo.orders.delivered)).toBeLessThan(USUAL_DAYS - 2);
    expect(daysSinceSigning(demo.orders.pastReturnWindow)).toBeGreaterThan(USUAL_DAYS + 2);
  });

  it("answer to the sample numbers and digits", () => {
    for (const { orderNo, phoneLast4, customerId } of Object.values(demo.orders)) {
      const order = orders.find((found) => found.orderNo === orderNo);
      expect([order.phone?.slice(-4) ?? null, order.customerId]).toEqual([phoneLast4, customerId]);
    }
  });

  it("charge the sum of their items", () => {
    for (const { items, paidCents } of orders.filter((order) => order.paidCents !== null)) {
      expect(items.reduce((sum, { priceCents, quantity }) => sum + priceCents * quantity, 0)).toBe(paidCents);
    }
  });
});
