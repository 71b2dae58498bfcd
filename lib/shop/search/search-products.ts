import type { ProductQuery } from "@/db/schema/shop/product-query";
import type { Product } from "@/db/schema/shop/records";
import type { ProductCard } from "@/lib/protocol/parts";
import { toCards } from "../catalog/cards";
import type { SearchResult, Shop } from "../types";
import { explainMiss, onlyMentioned } from "./explain-miss";
import { findMatches } from "./find-matches";
import { reasonFor } from "./reasons";

const USUAL_LIMIT = 6;

/** The listed products that meet a query, or else which conditions failed and what comes nearest. */
export async function searchProducts(shop: Shop, query: ProductQuery): Promise<SearchResult> {
  const { limit = USUAL_LIMIT, offset = 0, after } = query;
  const cardsOf = async (products: Product[]): Promise<ProductCard[]> =>
    (await toCards(shop, products, query.device)).map((card, at) => {
      const reason = reasonFor(shop.db.segmenter, products[at] as Product, query);
      return reason ? { ...card, reason } : card;
    });
  const matches = await findMatches(shop, query, offset + limit + 1);
  const page = matches.slice(offset, offset + limit);
  let miss = matches[0] || after?.[0] ? undefined : await explainMiss(shop, query);
  // A thing asked for by a name that titles only use to describe other things.
  if (page[0] && query.called && !query.kind && !query.category) miss = onlyMentioned(query, page);
  if (miss) return { products: [], hasMore: false, miss: { ...miss, nearest: await cardsOf(miss.nearest) } };
  return { products: await cardsOf(page), hasMore: matches.length > offset + limit };
}
