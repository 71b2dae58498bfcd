import type { Product } from "@/db/schema/shop/records";
import { listParts } from "@/db/shop/product-lookups";
import type { FitVerdict } from "@/lib/protocol/parts";
import { offerOf } from "../catalog/offer";
import { fitReader } from "../fit/check-fit";
import { madeForReader } from "../fit/devices";
import type { Shop } from "../shop";
import { type Mounts, mountKey, readMounts } from "./mounts";

export interface Part {
  product: Product;
  priceCents: number;
  inStock: boolean;
  verdict: FitVerdict;
  /** A kit holds one part of each kind for its purpose. */
  kind: string;
  provides: Mounts;
  /** Any one of these will do. With none, it goes on the device itself or stands alone. */
  requires: string[];
}

export function toParts(
  products: Product[],
  now: number,
  verdictOf?: (product: Product) => FitVerdict,
): Part[] {
  const requirements = products.map(({ requires }) => requires.map(mountKey));
  const needed = new Set(requirements.flat());
  return products.map((product, at) => {
    const { priceCents, inStock } = offerOf(product, now);
    return {
      product,
      priceCents,
      inStock,
      verdict: verdictOf?.(product) ?? "unknown",
      kind: product.category ?? product.styleCode ?? product.title,
      provides: readMounts(product.provides, needed),
      requires: requirements[at] ?? [],
    };
  });
}

/** Sits on the device and carries other parts. Two of one kind cannot both do so. */
export function isBase({ provides, requires }: Part): boolean {
  return requires.length === 0 && provides.size > 0;
}

/** Has both kinds of mount, and calls itself an adapter. */
export function isPlainAdapter({ product, provides, requires }: Part): boolean {
  return (
    provides.size > 0 &&
    requires.length > 0 &&
    /转接|转换|适配器|adapter/i.test(`${product.category} ${product.title}`)
  );
}

/** Parts in stock or not, cheapest first. */
export interface Shelf {
  all: Part[];
  /** One that touches the device must be known to fit it; one on a mount must only not be known, or titled, otherwise. */
  fitting: Part[];
}

export async function shelfFor(shop: Shop, device: string): Promise<Shelf> {
  const products = await listParts(shop.db, [device]);
  const fitOf = await fitReader(shop, products, device);
  const madeFor = await madeForReader(shop, device);
  const all = toParts(products, shop.now(), (product) => fitOf(product).verdict).sort(
    (a, b) => a.priceCents - b.priceCents,
  );
  const fitting = all.filter(({ product, verdict, requires }) =>
    verdict === "unknown" ? requires.length > 0 && madeFor(product) !== "others" : verdict !== "no",
  );
  return { all, fitting };
}

/** The parts in stock that may go with a device, cheapest first. */
export async function partsFor(shop: Shop, device: string): Promise<Part[]> {
  return (await shelfFor(shop, device)).fitting.filter(({ inStock }) => inStock);
}
