// What a product sells for at a moment. SQLite needs the rule too, to filter and sort; a test holds the two together.
import type { Product } from "../schema/shop/records";

export function sellingPrice(
  { priceCents, salePriceCents, saleStartsAt, saleEndsAt }: Product,
  now: number,
): number {
  const runs = (saleStartsAt ?? now) <= now && now <= (saleEndsAt ?? now);
  return runs ? Math.min(priceCents, salePriceCents ?? priceCents) : priceCents;
}

/** Over the columns of `products`. `now` is a number or a parameter's name. */
export const sellingPriceSql = (now: number | `@${string}`): string =>
  `CASE WHEN sale_price_cents < price_cents
    AND ${now} BETWEEN coalesce(sale_starts_at, ${now}) AND coalesce(sale_ends_at, ${now})
    THEN sale_price_cents ELSE price_cents END`;
