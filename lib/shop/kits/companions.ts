import type { Product } from "@/db/schema/shop/records";
import { listFit } from "@/db/shop/fit";
import { listParts } from "@/db/shop/product-lookups";
import type { ProductCard } from "@/lib/protocol/parts";
import { toCards } from "../catalog/cards";
import { findProduct } from "../catalog/find-product";
import { offerOf } from "../catalog/offer";
import { purposesOf } from "../catalog/purposes";
import type { Shop } from "../shop";
import { mountKey } from "./mounts";
import { isPlainAdapter, partsFor, toParts } from "./parts";

const MOST_COMPANIONS = 4;

/** With no device known: whatever goes with the first device that the product fits, or else with any device. */
async function candidatesFor(shop: Shop, product: Product, device?: string): Promise<Product[]> {
  const own =
    device ??
    (await listFit(shop.db, { skus: [product.sku] }))
      .filter(({ verdict }) => verdict === "fits")
      .map((row) => row.device);
  if (typeof own === "string") return (await partsFor(shop, own)).map((part) => part.product);
  const now = shop.now();
  const products = (await listParts(shop.db, own.slice(0, 1))).filter((other) => offerOf(other, now).inStock);
  const rows = await listFit(shop.db, { skus: products.map(({ sku }) => sku) });
  const skusWhere = (keep: (row: (typeof rows)[number]) => boolean): string[] =>
    rows.filter(keep).map(({ sku }) => sku);
  const particular = new Set(skusWhere(() => true));
  const fitting = skusWhere((row) => row.verdict === "fits" && own.includes(row.device));
  const clashing = new Set(skusWhere((row) => row.verdict === "no" && own.includes(row.device)));
  const shared = new Set(fitting);
  return products
    .filter(
      ({ sku, universal }) => !clashing.has(sku) && (universal || !particular.has(sku) || shared.has(sku)),
    )
    .sort((a, b) => offerOf(a, now).priceCents - offerOf(b, now).priceCents);
}

/** 搭配推荐: products in stock that connect to this one or serve the same purpose, one of each kind. */
export async function companionsOf(shop: Shop, sku: string, device?: string): Promise<ProductCard[]> {
  const product = await findProduct(shop, sku);
  if (!product) return [];
  const [self, ...candidates] = toParts(
    [product, ...(await candidatesFor(shop, product, device))],
    shop.now(),
  );
  if (!self) return [];
  const companions = candidates
    .map((part) => {
      const onIt = part.product.requires.find((mount) => self.provides.has(mountKey(mount)));
      const underIt = product.requires.find((mount) => part.provides.has(mountKey(mount)));
      const purpose = purposesOf(part.product).find((own) => purposesOf(product).includes(own));
      const reason =
        (onIt && `可装在它的${onIt}上`) ??
        (underIt && `提供它需要的${underIt}`) ??
        (purpose && part.requires.length === 0 ? `同样适合${purpose}` : undefined);
      return {
        part,
        reason,
        rank: (onIt || underIt ? 2 : 0) + (purpose ? 1 : 0) - (onIt && isPlainAdapter(part) ? 1.5 : 0),
      };
    })
    .filter(({ reason }) => reason)
    .sort((a, b) => b.rank - a.rank);
  const kinds = new Set([self.kind]);
  const chosen = companions
    .filter(({ part }) => !kinds.has(part.kind) && kinds.add(part.kind))
    .slice(0, MOST_COMPANIONS);
  const cards = await toCards(
    shop,
    chosen.map(({ part }) => part.product),
    device,
  );
  return cards.map((card, at) => ({ ...card, reason: chosen[at]?.reason }));
}
