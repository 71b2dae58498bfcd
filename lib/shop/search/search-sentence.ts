import { cardsFor } from "../catalog/cards";
import { normalize } from "../language/normalize";
import type { SearchResult, Shop } from "../types";
import { takeCodes } from "./named-products";
import { readConditions } from "./read-conditions";
import { searchProducts } from "./search-products";

/** Reads what was typed into a search box, keywords or a whole sentence, and searches for it. */
export async function searchSentence(
  shop: Shop,
  sentence: string,
  { limit, offset = 0 }: { limit: number; offset?: number },
): Promise<SearchResult> {
  const { rest, named } = await takeCodes(shop, sentence);
  const { query, device } = await readConditions(shop, normalize(rest));
  if (named.length > 0 && !query.text) {
    const cards = await cardsFor(
      shop,
      named.map(({ sku }) => sku),
      query.device,
    );
    return { products: cards.slice(offset, offset + limit), hasMore: cards.length > offset + limit };
  }
  // A search box cannot ask which device was meant, so the name is searched for as it stands.
  let text = [device?.status === "ambiguous" ? device.said : "", ...named.map(({ sku }) => sku), query.text]
    .join(" ")
    .trim();
  if (!text && Object.keys(query).length === 1) text = sentence;
  return searchProducts(shop, { ...query, text, limit, offset });
}
