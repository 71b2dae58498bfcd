import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { findProducts, saveProducts } from "@/db/shop/products";
import { deletePromotions, listPromotions, savePromotions } from "@/db/shop/promotions";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { compareProducts } from "@/lib/shop/catalog/compare";
import { payableOf } from "@/lib/shop/promotions/pricing";
import { quoteFor } from "@/lib/shop/promotions/quote";
import { searchProducts } from "@/lib/shop/search/search-products";
import { openSmallShop } from "../../../support/small-shop";

const rig = await openSmallShop();
const { shop, db, clock } = rig;
afterAll(rig.close);
const SKUS = ["CG-101", "CG-102", "TH-201", "LT-601", "TE-301", "TE-302"];
const products = await findProducts(db, SKUS);
const priceOf = ({ priceCents, salePriceCents }) => salePriceCents ?? priceCents;

const promotion = (name, type, yuan, benefit, more = {}) => ({
  ...{ name, type, thresholdCents: yuan && yuan * 100, benefit, skus: [], categories: [] },
  ...{ startsAt: null, endsAt: null, stackable: true, code: null, note: null, demo: false, ...more },
});
const run = (...list) =>
  db.writeShop(async (tx) => {
    await deletePromotions(
      tx,
      (await listPromotions(tx)).map(({ name }) => name),
    );
    await savePromotions(tx, list);
  });
const quote = (counts, options?) =>
  quoteFor(
    shop,
    Object.entries(counts).map(([sku, quantity]) => ({
      product: products.find((each) => each.sku === sku),
      quantity,
    })),
    options,
  );

const moment = fc.option(
  fc.integer({ min: -2, max: 2 }).map((offset) => clock.now + offset),
  { freq: 2 },
);
const promotions = fc
  .array(
    fc.record({
      type: fc.constantFrom("threshold", "every", "percent", "coupon", "gift", "shipping"),
      thresholdCents: fc.oneof(fc.integer({ min: 1000, max: 90_000 }), fc.constantFrom(9900, 32_900, null)),
      cents: fc.integer({ min: 1, max: 40_000 }),
      rate: fc.integer({ min: 100, max: 999 }),
      skus: fc.subarray(SKUS, { maxLength: 2 }),
      categories: fc.subarray(["兔笼", "绿茶", "别的"], { maxLength: 1 }),
      startsAt: moment,
      endsAt: moment,
      stackable: fc.boolean(),
    }),
    { maxLength: 7 },
  )
  .map((list) =>
    list.map(({ cents, rate, ...rest }, at) =>
      promotion(`P${at}`, rest.type, null, rest.type === "percent" ? rate : cents, rest),
    ),
  );
const baskets = fc.dictionary(fc.constantFrom(...SKUS), fc.integer({ min: 1, max: 4 }), { minKeys: 1 });

const covers = ({ skus, categories }, { sku, category }) =>
  skus.length + categories.length === 0 || skus.includes(sku) || categories.includes(category);
const runs = ({ startsAt, endsAt }) => (startsAt ?? 0) <= clock.now && clock.now <= (endsAt ?? Infinity);

/** The documented rules in exact fractions, for one set of promotions. Null if the set is not lawful. */
function totalUnder(set, counts) {
  if (set.length > 1 && set.some(({ stackable }) => !stackable)) return null;
  const goods = products.filter(({ sku }) => counts[sku]);
  let costs = goods.map((product) => BigInt(priceOf(product) * counts[product.sku]));
  let scale = 1n;
  const order = ["percent", "every", "threshold", "coupon", "gift", "shipping"];
  for (const each of set.toSorted((a, b) => order.indexOf(a.type) - order.indexOf(b.type))) {
    const scoped = goods.map((product) => covers(each, product));
    const spent = goods.reduce(
      (sum, product, at) => sum + (scoped[at] ? priceOf(product) * counts[product.sku] : 0),
      0,
    );
    if (!runs(each) || spent === 0 || spent < (each.thresholdCents ?? 0)) return null;
    const left = costs.reduce((sum, cost, at) => sum + (scoped[at] ? cost : 0n), 0n);
    if (each.type === "gift" || each.type === "shipping" || left === 0n) continue;
    const times = each.type === "every" ? Math.floor(spent / (each.thresholdCents ?? Infinity)) : 1;
    const off = BigInt(each.benefit * times) * scale;
    const [kept, of] =
      each.type === "percent" ? [BigInt(each.benefit), 1000n] : [off < left ? left - off : 0n, left];
    costs = costs.map((cost, at) => cost * (scoped[at] ? kept : of));
    scale *= of;
  }
  return Number((costs.reduce((sum, cost) => sum + cost, 0n) + scale - 1n) / scale);
}

test("a quote equals a search of every combination, is never negative, and keeps to dates and scopes", async () => {
  let lowered = 0;
  const holds = fc.asyncProperty(promotions, baskets, async (list, counts) => {
    await run(...list);
    const { lines, discounts, perks, totalCents, topUp } = await quote(counts);
    const sets = Array.from({ length: 2 ** list.length }, (_, bits) =>
      list.filter((_, at) => bits & (1 << at)),
    );
    expect(totalCents).toBe(Math.min(...sets.map((set) => totalUnder(set, counts) ?? Infinity)));
    expect(totalCents).toBeGreaterThanOrEqual(0);

    const subtotal = lines.reduce((sum, line) => sum + line.priceCents * line.quantity, 0);
    expect(subtotal - discounts.reduce((sum, { cents }) => sum + cents, 0)).toBe(totalCents);
    const used = [...discounts, ...perks].map(({ name }) => list.find((each) => each.name === name));
    expect(totalUnder(used, counts)).not.toBeNull();
    if (topUp) expect(runs(list.find(({ name }) => name === topUp.name))).toBe(true);
    if (topUp?.add)
      expect(topUp.add.deal.totalCents).toBe(
        (await quote({ ...counts, [topUp.add.line.sku]: 1 })).totalCents,
      );
    lowered += Number(discounts.length > 0);
  });
  await fc.assert(holds, { numRuns: 400 });
  expect(lowered).toBeGreaterThan(80);
});

test("a budget finds exactly the products whose 到手价 is within it, in the order of that price", async () => {
  const holds = fc.asyncProperty(
    promotions,
    fc.integer({ min: 100, max: 40_000 }),
    async (list, maxPriceCents) => {
      await run(...list);
      const { products: found } = await searchProducts(shop, {
        text: "",
        maxPriceCents,
        inStock: true,
        sort: "cheapest",
        limit: 9,
      });
      const within = (await cardsFor(shop, SKUS)).map(payableOf).filter((cents) => cents <= maxPriceCents);
      expect(found.map(payableOf)).toEqual(within.sort((a, b) => a - b));
    },
  );
  await fc.assert(holds, { numRuns: 100 });
});

test("a rate comes before a sum, thresholds go by the selling price, and a fraction of a cent is the shop's", async () => {
  await run(promotion("满减", "threshold", 179, 1000), promotion("折扣", "percent", null, 777));
  expect(await quote({ "TE-302": 3 })).toMatchObject({
    discounts: [
      { name: "折扣", cents: 4007 },
      { name: "满减", cents: 1000 },
    ],
    totalCents: 12_963,
  });
});

test("cards and comparisons carry 到手价 only where it is lower", async () => {
  await run(promotion("满减", "threshold", 300, 3000), promotion("包邮", "shipping", null, null));
  const [dear, cheap] = await cardsFor(shop, ["CG-101", "LT-601"]);
  expect(dear).toMatchObject({ priceCents: 32_900, finalPriceCents: 29_900, promotions: ["满减"] });
  expect(cheap).not.toHaveProperty("finalPriceCents");
  expect((await compareProducts(shop, ["CG-101", "LT-601"])).rows[1]).toMatchObject({
    label: "到手价",
    values: ["¥299", "¥99"],
  });
});

test("凑单 offers a product in stock that closes the gap, and nothing that does not fit", async () => {
  await run(promotion("满减", "threshold", 450, 5000));
  expect((await quote({ "CG-101": 1 })).topUp).toMatchObject({
    missingCents: 12_100,
    add: { line: { sku: "TH-201" } },
  });
  expect((await quote({ "CG-101": 1 }, { device: "佳能 R5" })).topUp.add.line.sku).toBe("TE-301");
  expect((await quote({ "LT-601": 1 })).topUp).toBeUndefined();

  await run(
    promotion("满减", "threshold", 450, 500),
    promotion("五折", "percent", null, 500, { stackable: false }),
  );
  expect((await quote({ "CG-101": 1 })).topUp).toBeUndefined();
});

test("the demo's promotions never reach the owner's own goods", async () => {
  await db.writeShop((tx) =>
    saveProducts(tx, [{ ...products[0], sku: "DEMO-1", styleCode: null, demo: true }]),
  );
  await run(promotion("演示", "threshold", null, 1000, { demo: true }));
  expect((await cardsFor(shop, ["DEMO-1", "CG-101"])).map(({ finalPriceCents }) => finalPriceCents)).toEqual([
    31_900,
    undefined,
  ]);
});
