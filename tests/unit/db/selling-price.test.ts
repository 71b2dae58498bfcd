import { sql } from "drizzle-orm";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { sellingPrice, sellingPriceSql } from "@/db/shop/selling-price";
import { openTestRuntime } from "../../support/runtime";

test("the database and the code give the same selling price", async () => {
  const { db, close } = openTestRuntime();
  onTestFinished(close);
  const maybe = fc.option(fc.nat(4));
  const products = fc.record({
    priceCents: fc.nat(4),
    salePriceCents: maybe,
    saleStartsAt: maybe,
    saleEndsAt: maybe,
  });
  const whole = (value) => sql`cast(${value} as bigint)`;
  await fc.assert(
    fc.asyncProperty(products, fc.nat(4), async (product, now) => {
      const row = sql`select ${whole(product.priceCents)} as price_cents, ${whole(product.salePriceCents)} as sale_price_cents,
        ${whole(product.saleStartsAt)} as sale_starts_at, ${whole(product.saleEndsAt)} as sale_ends_at`;
      expect(await db.shop.get(sql`select ${sellingPriceSql(now)} from (${row}) p`)).toEqual([
        sellingPrice(product, now),
      ]);
    }),
    { numRuns: 2000 },
  );
});
