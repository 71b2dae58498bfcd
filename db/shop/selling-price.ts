// What a product sells for at a moment. The database needs the rule too, to filter and sort; a test holds the two together.
import { type Placeholder, type SQL, sql } from "drizzle-orm";
import type { Product } from "../schema/shop/records";

export function sellingPrice(
  { priceCents, salePriceCents, saleStartsAt, saleEndsAt }: Product,
  now: number,
): number {
  const runs = (saleStartsAt ?? now) <= now && now <= (saleEndsAt ?? now);
  return runs ? Math.min(priceCents, salePriceCents ?? priceCents) : priceCents;
}

/** Over the columns of `products`. */
export const sellingPriceSql = (now: number | Placeholder): SQL =>
  sql`case when sale_price_cents < price_cents
    and (sale_starts_at is null or sale_starts_at <= ${now}) and (sale_ends_at is null or sale_ends_at >= ${now})
    then sale_price_cents else price_cents end`;
