import { listParts } from "@/db/product-lookups";
import type { FitVerdict } from "@/lib/protocol/parts";
import { offerOf } from "../catalog/offer";
import { fitReader } from "../fit/check-fit";
import { madeForReader } from "../fit/devices";
import { compact } from "../language/normalize";
import type { Product, Shop } from "../types";

export interface Part {
  product: Product;
  priceCents: number;
  verdict: FitVerdict;
  /** A kit holds one part of each kind. */
  kind: string;
  /** Mount names, in the form in which they are compared. */
  provides: string[];
  requires: string[];
}

export function toPart(product: Product, verdict: FitVerdict, now: number): Part {
  return {
    product,
    verdict,
    priceCents: offerOf(product, now).priceCents,
    kind: product.category ?? product.styleCode ?? product.title,
    provides: product.provides.map(mountKey),
    requires: product.requires.map(mountKey),
  };
}

/** Keeps the punctuation that tells 1/4 from 14. */
export function mountKey(mount: string): string {
  return mount.split(/[/.]/).map(compact).join("/");
}

/** Whether a part can go on: on the device itself if it needs no mount, otherwise on one of these. */
export function attaches({ requires }: Part, mounts: ReadonlySet<string>): boolean {
  return requires.length === 0 || requires.some((mount) => mounts.has(mount));
}

/**
 * The parts in stock that may go with a device, cheapest first. One that touches the device must be
 * known to fit it; one that hangs on a mount must only not be known, or titled, otherwise.
 */
export async function partsFor(shop: Shop, device: string): Promise<Part[]> {
  const now = shop.now();
  const products = (await listParts(shop.db, [device])).filter((product) => offerOf(product, now).inStock);
  const fitOf = await fitReader(shop, products, device);
  const madeFor = await madeForReader(shop, device);
  return products
    .map((product) => toPart(product, fitOf(product).verdict, now))
    .filter(({ product, verdict, requires }) =>
      verdict === "unknown" ? requires.length > 0 && madeFor(product) !== "others" : verdict !== "no",
    )
    .sort((a, b) => a.priceCents - b.priceCents);
}
