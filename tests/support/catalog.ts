import type { Product } from "@/db/schema/shop/records";

/** A listed product with nothing but what is given. */
export function product(sku: string, title: string, yuan: number, rest: Partial<Product> = {}): Product {
  return {
    sku,
    title,
    priceCents: Math.round(yuan * 100),
    stock: null,
    category: null,
    brand: null,
    description: null,
    imageUrl: null,
    url: null,
    styleCode: null,
    variant: null,
    listed: true,
    salePriceCents: null,
    saleStartsAt: null,
    saleEndsAt: null,
    platformId: null,
    provides: [],
    requires: [],
    universal: false,
    attributes: {},
    demo: false,
    ...rest,
  };
}
