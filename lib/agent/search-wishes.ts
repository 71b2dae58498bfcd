// The search by words for each wish in a message.
import { setImmediate } from "node:timers/promises";
import type { ProductQuery } from "@/db/schema/shop/product-query";
import { findMatches } from "@/lib/shop/search/find-matches";
import { searchProducts } from "@/lib/shop/search/search-products";
import type { SearchResult, Shop } from "@/lib/shop/shop";
import type { Reading } from "./read/read-message";
import { ROW_SIZE } from "./tools/show-search";

/** Past this many terms, other shoppers get a turn between the steps of a message. */
const LONG = 40;

export interface ProductHits {
  wish: Reading["wishes"][number];
  query: ProductQuery;
  result: SearchResult;
  /** The product that the wish describes, when only the device rules it out. */
  unfit?: string;
}

async function searchWish(shop: Shop, wish: ProductHits["wish"], limit: number): Promise<ProductHits> {
  const [first = wish.query] = wish.queries;
  let query = first;
  for (const each of wish.queries[1] ? wish.queries : []) {
    if (!(await findMatches(shop, each, 1))[0]) continue;
    query = each;
    break;
  }
  const result = await searchProducts(shop, { ...query, limit });
  const [unfit, another] =
    result.miss && query.device ? await findMatches(shop, { ...query, device: undefined }, 2) : [];
  return { wish, query, result, unfit: query.words || !another ? unfit?.sku : undefined };
}

export const pause = ({ terms }: Reading): Promise<void> | false => terms.length > LONG && setImmediate();

/** It need not wait for the encoder. */
export async function searchWishes(shop: Shop, reading: Reading): Promise<ProductHits[]> {
  const { wishes } = reading;
  await pause(reading);
  const limit = Math.max(1, Math.floor(ROW_SIZE / (wishes.filter(({ faint }) => !faint).length || 1)));
  const products: ProductHits[] = [];
  for (const wish of wishes) products.push(await searchWish(shop, wish, limit));
  return products;
}
