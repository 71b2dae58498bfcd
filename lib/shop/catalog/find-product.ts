import type { Product } from "@/db/schema/shop/records";
import { findProductsAtLink, findProductsAtPath, findProductsLikeSku } from "@/db/shop/product-lookups";
import { parseLink } from "@/db/shop/search/keys";
import type { Shop } from "../shop";

const MOST_VARIANTS = 200;

/** A link's site, the same for its desktop and mobile hosts. Null for a site-relative link. */
function siteOf(link: string | null): string | null {
  const host = parseLink(link ?? "/")?.hostname;
  return !host || host === "relative.invalid" ? null : host.replace(/^(www|m|h5|wap|mobile)\.|\bm\./, "");
}

/** The variants of one product give the first that can be bought; several products give none. */
function soleProduct(found: Product[]): Product | null {
  if (new Set(found.map(({ styleCode, title }) => styleCode ?? title)).size !== 1) return null;
  return found.find(({ stock }) => stock === null || stock > 0) ?? found[0] ?? null;
}

async function findByLink(shop: Shop, link: string): Promise<Product | null> {
  const site = siteOf(link);
  const onSite = (found: Product[]): Product[] =>
    found.filter(({ url }) => !site || [null, site].includes(siteOf(url)));
  const exact = soleProduct(onSite(await findProductsAtLink(shop.db, link)));
  const url = parseLink(link);
  if (exact || !url) return exact;
  // A product's page without the parameter that picks a variant. With one, it names some other product.
  if (!url.search && url.pathname !== "/") {
    const variant = soleProduct(onSite(await findProductsAtPath(shop.db, link, MOST_VARIANTS)));
    if (variant) return variant;
  }
  const last = new URLSearchParams(`sku=${url.pathname.split("/").findLast(Boolean) ?? ""}`).get("sku") ?? "";
  const sku = url.searchParams.get("sku") ?? last.replace(/\.html?$/, "");
  // A bare number at the end of a link is as likely a page or an order as a SKU.
  return /^\d{0,5}$/.test(sku) ? null : soleProduct(onSite(await findProductsLikeSku(shop.db, sku)));
}

/** The listed product with this SKU, however it is dressed (`[AB-12]`, `ab－12`), or at this link. Nothing is fetched. */
export async function findProduct(shop: Shop, skuOrLink: string): Promise<Product | null> {
  const text = skuOrLink.trim();
  if (/^(https?:\/)?\//i.test(text)) return findByLink(shop, text);
  const alike = await findProductsLikeSku(shop.db, text);
  const bare = text.normalize("NFKC").replace(/^[[【]|[\]】]$/g, "");
  return (
    alike.find(({ sku }) => sku === text) ??
    alike.find(({ sku }) => sku.toLowerCase() === bare.toLowerCase()) ??
    (alike.length === 1 ? (alike[0] ?? null) : null)
  );
}
