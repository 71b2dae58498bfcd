import fc from "fast-check";
import { expect, test } from "vitest";
import { Sqlite } from "@/db/connection/sqlite";
import { sellingPrice, sellingPriceSql } from "@/db/shop/selling-price";

test("SQLite and the code give the same selling price", () => {
  const select = new Sqlite(":memory:")
    .prepare(
      `SELECT ${sellingPriceSql("@now")} FROM (SELECT @priceCents AS price_cents,
        @salePriceCents AS sale_price_cents, @saleStartsAt AS sale_starts_at, @saleEndsAt AS sale_ends_at)`,
    )
    .pluck();
  const maybe = fc.option(fc.nat(4));
  const products = fc.record({
    priceCents: fc.nat(4),
    salePriceCents: maybe,
    saleStartsAt: maybe,
    saleEndsAt: maybe,
  });
  fc.assert(
    fc.property(products, fc.nat(4), (product, now) => {
      expect(select.get({ ...product, now })).toBe(sellingPrice(product, now));
    }),
    { numRuns: 2000 },
  );
});
