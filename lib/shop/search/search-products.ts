import type { Segmenter } from "@/db/connection/database";
import type { ProductQuery } from "@/db/schema/shop/product-query";
import type { Product } from "@/db/schema/shop/records";
import { normalize } from "@/db/shop/search/normalize";
import { SHORT_VALUE } from "@/db/shop/search/terms";
import { splitHeader, traitsOf } from "@/db/shop/search/traits";
import { formatQuantity } from "@/db/shop/search/units";
import type { ProductCard } from "@/lib/protocol/parts";
import { cutText } from "@/lib/protocol/text";
import { toCards } from "../catalog/cards";
import { attributeText } from "../catalog/passages";
import type { SearchResult, Shop } from "../shop";
import { explainMiss, onlyMentioned } from "./explain-miss";
import { findMatches } from "./find-matches";
import { formsOf } from "./has-word";
import { fullTextOf } from "./product-text";

const LONGEST_QUOTE = 30;

/** What in a product's record meets the conditions asked for, where its title does not already show it. */
function reasonFor(segmenter: Segmenter, product: Product, query: ProductQuery): string | undefined {
  const attributes = Object.entries(product.attributes).filter(([, value]) => value.length <= SHORT_VALUE);
  const told = ([header, value]: [string, string]): string => attributeText(header, value).join(" ");
  const figures = [query.order ?? [], query.bounds ?? []].flat().flatMap(({ names, unit }) => {
    const stated = attributes.find(([header]) => names.includes(splitHeader(header).name));
    const titled = stated
      ? undefined
      : traitsOf(segmenter, product).measures.find((each) => each.unit === unit);
    return stated ? told(stated) : titled ? formatQuantity(titled) : [];
  });
  const features = (query.words ?? []).flatMap((word) => {
    const holds = (text: string): boolean => formsOf(word).some((form) => normalize(text).includes(form));
    if (holds(fullTextOf(product).title)) return [];
    const stated = attributes.find(([header, value]) => holds(value) || holds(header));
    const clause = product.description?.split(/[，。；！\n】]/).find(holds);
    return stated ? told(stated) : clause === undefined ? [] : cutText(clause.trim(), LONGEST_QUOTE);
  });
  return [...new Set([...figures, ...features])].join(" · ") || undefined;
}

const USUAL_LIMIT = 6;

/** The listed products that meet a query, or else which conditions failed and what comes nearest. */
export async function searchProducts(live: Shop, query: ProductQuery): Promise<SearchResult> {
  // One moment for the whole search, so that a selection which it repeats is made once.
  const now = live.now();
  const shop = { ...live, now: () => now };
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
