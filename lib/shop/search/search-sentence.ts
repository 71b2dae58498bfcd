import { cardsFor } from "../catalog/cards";
import { senseOf } from "../meaning/sense";
import type { SearchResult, Shop } from "../shop";
import { readWishes } from "../wishes/read-wishes";
import type { Term } from "../wishes/terms";
import { COLOUR } from "./has-word";
import { searchByMeaning } from "./search-by-meaning";
import { searchProducts } from "./search-products";

const WORD_FIELDS = ["text", "kind", "called", "brands", "words"];

/** A search box gets bare nouns, which are no need however they score. */
const DESCRIPTION = { shortest: 5, gist: 0.5 };

async function searchWords(
  shop: Shop,
  sentence: string,
  { limit, offset = 0 }: { limit: number; offset?: number },
): Promise<SearchResult> {
  const { terms, wishes, device: match } = await readWishes(shop, sentence);
  const device =
    match?.status === "found" ? match.name : match?.status === "unlisted" ? match.said : undefined;
  const skus = terms.flatMap(({ product }) => product?.sku ?? []);
  const [wish] = wishes;
  if (skus[0] && !wish?.query.kind) {
    const cards = await cardsFor(shop, skus, device);
    return { products: cards.slice(offset, offset + limit), hasMore: cards.length > offset + limit };
  }
  const query = { text: "", ...wish?.query, device, limit, offset };
  const isCondition = ({ amount, degree, flag }: Term): unknown =>
    flag || (degree && degree.grade !== "plain") || amount?.money || (amount && amount.sense !== "exact");
  const stated =
    terms.some(isCondition) && Object.keys(wish?.query ?? {}).some((field) => !WORD_FIELDS.includes(field));
  const spoken = terms.some(({ text }) => /^(?:[的吗呢我]|有没有|什么|卖不卖)$/.test(text));
  const oneName = query.kind && terms.length === 1 && !query.words;
  if (device || stated || query.exclude || oneName || (wish && spoken)) return searchProducts(shop, query);
  // Keywords are as often a guess at a title as a list of conditions, so they are ranked and not required.
  const coloured = query.kind && terms.length === 2 && COLOUR.test(sentence);
  const exact = query.bounds || coloured ? await searchProducts(shop, query) : undefined;
  if (exact && (coloured ? exact.miss : !exact.miss)) return exact;
  const loose = await searchProducts(shop, { text: sentence.trim(), limit, offset });
  return loose.miss && query.kind && !wish?.faint ? searchProducts(shop, query) : loose;
}

/** Searches for what was typed into a search box, keywords or a whole sentence. Meaning fills in where words find nothing. */
export async function searchSentence(
  shop: Shop,
  sentence: string,
  page: { limit: number; offset?: number },
): Promise<SearchResult> {
  const result = await searchWords(shop, sentence, page);
  const lacksWords = /^(?:words|category|attribute)$/.test(result.miss?.condition ?? "");
  if (!lacksWords || page.offset || sentence.length < DESCRIPTION.shortest) return result;
  const sense = await senseOf(shop, sentence);
  const isNeed = sense.near && sense.gist.score >= DESCRIPTION.gist;
  const products = isNeed ? await searchByMeaning(shop, sense, { text: sentence, limit: page.limit }) : [];
  return products[0] ? { products, hasMore: false } : result;
}
