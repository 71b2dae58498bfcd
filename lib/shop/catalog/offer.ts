import type { Product } from "@/db/schema/shop/records";
import type { Offer } from "@/lib/protocol/parts";

/** How a product can be bought at `now`. db/shop/search/selection.ts states the same price rule in SQL. */
export function offerOf(product: Product, now: number): Offer {
  const { sku, priceCents, salePriceCents, saleStartsAt, saleEndsAt, stock, url, imageUrl, platformId } =
    product;
  const onSale =
    salePriceCents !== null &&
    salePriceCents < priceCents &&
    (saleStartsAt ?? now) <= now &&
    now <= (saleEndsAt ?? now);
  return {
    sku,
    ...(onSale ? { priceCents: salePriceCents, listPriceCents: priceCents } : { priceCents }),
    inStock: stock === null || stock > 0,
    url,
    imageUrl,
    platformId,
  };
}
