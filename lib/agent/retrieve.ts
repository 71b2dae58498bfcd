// Searches products and policies for a message, both, every time. It decides nothing.
import { searchPolicies } from "@/lib/shop/policies/search-policies";
import { findMatches } from "@/lib/shop/search/find-matches";
import { searchProducts } from "@/lib/shop/search/search-products";
import type { Policy, ProductQuery, SearchResult, Shop } from "@/lib/shop/types";
import type { Reading } from "./read/read-message";
import { ROW_SIZE } from "./tools/show-search";
import type { Action } from "./types";

const MOST_CLAUSES = 6;

export interface ProductHits {
  wish: Reading["wishes"][number];
  query: ProductQuery;
  result: SearchResult;
  /** The product that the wish describes, when only the device rules it out. */
  unfit?: string;
}

export interface Hits {
  products: ProductHits[];
  /** For each clause of the message, best first. */
  policies: Map<number, Policy[]>;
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

export async function retrieve(
  shop: Shop,
  { wishes, terms }: Reading,
  can: (action: Action) => boolean,
): Promise<Hits> {
  const hits: Hits = { products: [], policies: new Map() };
  const limit = Math.max(1, Math.floor(ROW_SIZE / (wishes.filter(({ faint }) => !faint).length || 1)));
  for (const wish of can({ search: { text: "" } }) ? wishes : [])
    hits.products.push(await searchWish(shop, wish, limit));
  const clauses = can({ tool: "search_policies", input: {} })
    ? [...new Set(terms.map(({ clause }) => clause))]
    : [];
  for (const clause of clauses.slice(0, MOST_CLAUSES)) {
    const text = terms.flatMap((term) => (term.clause === clause ? term.text : [])).join("");
    hits.policies.set(clause, await searchPolicies(shop, text));
  }
  return hits;
}
