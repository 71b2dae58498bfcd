import type { Fit, Order, Product } from "@/db/schema/shop/records";
import { listFit } from "@/db/shop/fit";
import { knowledgePages } from "@/db/shop/knowledge";
import { findOrders } from "@/db/shop/orders";
import { listProducts } from "@/db/shop/products";
import { payableOf, pricingOf } from "@/lib/shop/promotions/pricing";
import type { Shop } from "@/lib/shop/shop";

const EVERY_ROW = Number.MAX_SAFE_INTEGER;

export interface ProductFacts
  extends Pick<
    Product,
    "sku" | "title" | "variant" | "styleCode" | "url" | "listed" | "description" | "attributes"
  > {
  /** What it costs now, its usual price, and its 到手价. */
  prices: number[];
}

/** What replies are scored against: the shop's records, read without search or the claim check. */
export interface ShopFacts {
  products: ProductFacts[];
  /** The text of all that the owner has written down. */
  knowledge: string[];
  /** The thresholds and sums of the promotions that run now, in cents. */
  offers: number[];
  findOrder(orderNo: string): Promise<Order | undefined>;
  fitOf(device: string): Promise<Fit[]>;
}

/** A product's description and attributes, as one text. */
export function recordOf({ description, attributes }: ProductFacts): string {
  return [description ?? "", ...Object.entries(attributes).map(([name, value]) => `${name}:${value}`)].join(
    "\n",
  );
}

export async function readShopFacts({ db, now }: Shop): Promise<ShopFacts> {
  const products = await db.cached("evaluation:products", () => listProducts(db, { limit: EVERY_ROW }));
  const knowledge: string[] = [];
  for await (const page of knowledgePages(db)) knowledge.push(...page.map(({ content }) => content));
  const { running, offerOf } = await pricingOf({ db, now });
  return {
    offers: running.flatMap(({ type, thresholdCents, benefit }) =>
      [thresholdCents, type === "percent" ? null : benefit].filter((cents) => cents !== null),
    ),
    products: products.map((product) => ({
      ...product,
      prices: [offerOf(product).priceCents, product.priceCents, payableOf(offerOf(product))],
    })),
    knowledge,
    findOrder: async (orderNo) => (await findOrders(db, [orderNo]))[0],
    fitOf: (device) => listFit(db, { device }),
  };
}
