import { listFit } from "@/db/fit";
import { findOrders } from "@/db/orders";
import { listPolicies } from "@/db/policies";
import { listProducts } from "@/db/products";
import { offerOf } from "@/lib/shop/catalog/offer";
import type { Fit, Order, Policy, Shop } from "@/lib/shop/types";

const EVERY_ROW = Number.MAX_SAFE_INTEGER;

export interface ProductFacts {
  sku: string;
  title: string;
  url: string | null;
  listed: boolean;
  /** What it costs now and, during a sale, its usual price. */
  prices: number[];
}

/** What replies are scored against: the shop's records, read without search or the claim check. */
export interface ShopFacts {
  products: ProductFacts[];
  policies: Policy[];
  findOrder(orderNo: string): Promise<Order | undefined>;
  fitOf(device: string): Promise<Fit[]>;
}

export async function readShopFacts({ db, now }: Shop): Promise<ShopFacts> {
  const products = await db.cached("evaluation:products", () => listProducts(db, { limit: EVERY_ROW }));
  return {
    products: products.map((product) => {
      const { sku, title, url, listed, priceCents } = product;
      return { sku, title, url, listed, prices: [offerOf(product, now()).priceCents, priceCents] };
    }),
    policies: await listPolicies(db),
    findOrder: async (orderNo) => (await findOrders(db, [orderNo]))[0],
    fitOf: (device) => listFit(db, { device }),
  };
}
