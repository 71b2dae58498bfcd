import { listCategories } from "@/db/products";
import { toCards } from "../catalog/cards";
import type { ProductQuery, SearchResult, Shop } from "../types";
import { bareValue } from "./attributes";
import { explainMiss, plainMiss } from "./explain-miss";
import { categoriesNamed, findMatches } from "./find-matches";
import { matchWords } from "./match-words";

const USUAL_LIMIT = 6;

/** Drops conditions that say nothing, and takes a category that the shop cannot have meant as words. */
async function tidy(shop: Shop, query: ProductQuery): Promise<ProductQuery> {
  const { text, category, attributes = {}, exclude = [], inStock } = query;
  const unknown = category && (await categoriesNamed(shop, category)).length === 0;
  const asWords = unknown && (!text.trim() || (await listCategories(shop.db)).length === 0);
  return {
    ...query,
    text: text.trim() || (asWords ? category : ""),
    category: asWords ? undefined : category || undefined,
    attributes: Object.keys(attributes).length > 0 ? attributes : undefined,
    exclude: exclude.length > 0 ? exclude : undefined,
    inStock: inStock || undefined,
  };
}

/** The listed products that meet a query, or else which condition failed and what comes nearest. */
export async function searchProducts(shop: Shop, asked: ProductQuery): Promise<SearchResult> {
  const query = await tidy(shop, asked);
  const { limit = USUAL_LIMIT, offset = 0 } = query;
  // With no words, an attribute's value still narrows the catalogue through the index.
  const values = query.category ? [] : Object.values(query.attributes ?? {});
  const words = await matchWords(shop, query.text || values.map(bareValue).join(" "));
  if (query.text && !words) return { products: [], hasMore: false, miss: plainMiss("words", query) };
  const narrowed = words && !query.text ? { ...words, accepts: () => true } : words;
  const matches = await findMatches(shop, query, narrowed, offset + limit + 1);
  if (matches.length === 0) {
    return { products: [], hasMore: false, miss: await explainMiss(shop, query, query.text ? words : null) };
  }
  const cards = await toCards(shop, matches.slice(offset, offset + limit), query.device);
  // Nothing else on such a card would say why it is there.
  const mentioned = query.text && words?.leaders.every(({ anchor }) => anchor !== "name");
  const products = mentioned
    ? cards.map((card) => ({ ...card, reason: "商品介绍里提到了您要找的内容" }))
    : cards;
  return { products, hasMore: matches.length > offset + limit };
}
