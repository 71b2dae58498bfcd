import type { Product } from "@/db/schema/shop/records";
import { sellingPrice } from "@/db/shop/selling-price";
import type { Offer } from "@/lib/protocol/parts";

/** How a product can be bought at `now`. */
export function offerOf(product: Product, now: number): Offer {
  const { sku, stock, url, imageUrl, platformId } = product;
  const priceCents = sellingPrice(product, now);
  return {
    sku,
    priceCents,
    ...(priceCents < product.priceCents && { listPriceCents: product.priceCents }),
    inStock: stock === null || stock > 0,
    url,
    imageUrl,
    platformId,
  };
}
