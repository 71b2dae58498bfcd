// Searches products and knowledge for a message, both, every time. It decides nothing.
import { setImmediate } from "node:timers/promises";
import type { ProductCard } from "@/lib/protocol/parts";
import { type Excerpt, searchKnowledge } from "@/lib/shop/knowledge/search-knowledge";
import { gistByWords } from "@/lib/shop/meaning/gist";
import type { Sense } from "@/lib/shop/meaning/sense";
import { findMatches } from "@/lib/shop/search/find-matches";
import { searchByMeaning } from "@/lib/shop/search/search-by-meaning";
import { searchProducts } from "@/lib/shop/search/search-products";
import type { Product, ProductQuery, SearchResult, Shop } from "@/lib/shop/types";
import { productsAtHand } from "./read/at-hand";
import type { Reading } from "./read/read-message";
import { ROW_SIZE } from "./tools/show-search";
import type { TurnContext } from "./tools/tool";
import type { Action } from "./types";

const MOST_CLAUSES = 6;
/** Past this many terms, other shoppers get a turn between the steps of a message. */
const LONG = 40;

export interface ProductHits {
  wish: Reading["wishes"][number];
  query: ProductQuery;
  result: SearchResult;
  /** The product that the wish describes, when only the device rules it out. */
  unfit?: string;
}

export interface Hits {
  products: ProductHits[];
  /** What may meet a need that the message describes. */
  described: ProductCard[];
  atHand: Product[];
  sense: Sense;
  /** For the message as a whole, and for each of its clauses; best first. */
  whole: Excerpt[];
  knowledge: Map<number, Excerpt[]>;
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

/** For several products, each one's best passage. */
async function searchFor(shop: Shop, text: string, products: Product[], sense: Sense): Promise<Excerpt[]> {
  if (!products[1]) return searchKnowledge(shop, text, { product: products[0], sense });
  const found = await Promise.all(
    products.map((product) => searchKnowledge(shop, text, { product, sense, limit: 1 })),
  );
  return [
    ...new Map(found.flat().map((excerpt) => [`${excerpt.product?.sku} ${excerpt.text}`, excerpt])).values(),
  ];
}

const pause = ({ terms }: Reading): Promise<void> | false => terms.length > LONG && setImmediate();

/** The search by words, which need not wait for the encoder. */
export async function searchWishes(shop: Shop, reading: Reading): Promise<ProductHits[]> {
  const { wishes } = reading;
  await pause(reading);
  const limit = Math.max(1, Math.floor(ROW_SIZE / (wishes.filter(({ faint }) => !faint).length || 1)));
  const products: ProductHits[] = [];
  for (const wish of wishes) products.push(await searchWish(shop, wish, limit));
  return products;
}

export async function retrieve(
  context: TurnContext,
  reading: Reading,
  { products, sense }: Pick<Hits, "products" | "sense">,
  can: (action: Action) => boolean,
): Promise<Hits> {
  const { shop, state } = context;
  const { wishes, terms, text } = reading;
  const searches = can({ search: { text: "" } });
  // Of a story's conditions only a budget is believed, and then only one that is plainly a sum of money.
  const { maxPriceCents } = (terms.some(({ amount }) => amount?.money) && wishes[0]?.query) || {};
  const need = {
    text,
    maxPriceCents,
    device: reading.device?.status === "found" ? reading.device.name : state.device,
    limit: ROW_SIZE,
  };
  const described = searches ? await searchByMeaning(shop, sense, need) : [];

  await pause(reading);
  const atHand = await productsAtHand(context, reading, products, sense.gist.subject);
  const hits: Hits = { products, described, atHand, sense, whole: [], knowledge: new Map() };
  // A product's own record can be read in a shop that has written nothing else.
  if (
    !can({ tool: "search_policies", input: {} }) &&
    !(atHand[0] && context.turn.snapshot.config.toolsets.includes("policies"))
  )
    return hits;
  hits.whole = await searchFor(shop, text, atHand, sense);
  const clauses = [...new Set(terms.map(({ clause }) => clause))];
  for (const clause of clauses.slice(0, MOST_CLAUSES)) {
    const part = terms.flatMap((term) => (term.clause === clause ? term.text : [])).join("");
    const own = clauses[1] === undefined ? sense : { gist: await gistByWords(part) };
    hits.knowledge.set(clause, part === text ? hits.whole : await searchFor(shop, part, atHand, own));
  }
  await pause(reading);
  return hits;
}
