import type { Product } from "@/db/schema/shop/records";
import { listFit } from "@/db/shop/fit";
import type { FitCard, ProductCard } from "@/lib/protocol/parts";
import { findProduct } from "../catalog/find-product";
import type { Shop } from "../shop";
import { deviceIndex } from "./device-index";
import { resolveDevice } from "./devices";

type FitBadge = NonNullable<ProductCard["fit"]>;

/**
 * Reads the verdicts of these products for a device's own name. Only a product's own row counts, never a
 * sibling variant's; 通用 covers the devices that the shop lists and no others.
 */
export async function fitReader(
  shop: Shop,
  products: Product[],
  device: string,
): Promise<(product: Product) => FitBadge> {
  const rows = await listFit(shop.db, { skus: products.map(({ sku }) => sku), device });
  const bySku = new Map(rows.map((row) => [row.sku, row]));
  const listed = (await deviceIndex(shop)).names.has(device);
  return ({ sku, universal }) => {
    const row = bySku.get(sku);
    if (row) return { device, verdict: row.verdict, note: row.note ?? "" };
    return { device, verdict: universal && listed ? "fits" : "unknown", note: "" };
  };
}

/** Whether a product fits a device, which may be given by any of its names. Whatever the data doesn't say is unknown. */
export async function checkFit(shop: Shop, sku: string, device: string): Promise<FitCard> {
  const match = await resolveDevice(shop, device);
  const name = match.status === "found" ? match.name : device;
  const product = await findProduct(shop, sku);
  if (!product) return { sku, title: sku, device: name, verdict: "unknown", note: "" };
  const fitOf = await fitReader(shop, [product], name);
  return { sku: product.sku, title: product.title, ...fitOf(product) };
}
