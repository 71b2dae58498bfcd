import type { ProductQuery } from "@/db/schema/shop/product-query";
import type { Product } from "@/db/schema/shop/records";
import { findKinds } from "@/db/shop/search/kinds";
import { normalize } from "@/db/shop/search/normalize";
import { deviceMatcher } from "../fit/devices";
import type { Shop } from "../shop";
import { intersect, vocabularyOf } from "./vocabulary";

/** A search for a product's own kind, and for the device that its title names. */
export async function searchLike(shop: Shop, product: Product): Promise<ProductQuery> {
  const [madeFor] = (await deviceMatcher(shop))(product.title);
  const device = madeFor?.status === "found" ? madeFor.name : undefined;
  const { isKind, ofKind } = await vocabularyOf(shop);
  const [shelf, own] = [normalize(product.category ?? ""), findKinds(shop.db.segmenter, product).kind ?? ""];
  // A product may be filed under a category that its kind is no part of.
  const strays = isKind(own) && !intersect(await ofKind(own), await ofKind(shelf))[0];
  const kind = (strays ? [own] : [shelf, own]).find(isKind);
  if (kind) return { text: kind, kind, called: kind, device };
  return product.category
    ? { text: "", category: product.category, called: product.category, device }
    : { text: product.title, device };
}
