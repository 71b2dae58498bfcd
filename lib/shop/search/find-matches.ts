import { findProductsByIds } from "@/db/product-lookups";
import { listCategories } from "@/db/products";
import { type Selection, selectIds } from "@/db/search/selection";
import { offerOf } from "../catalog/offer";
import { fitReader } from "../fit/check-fit";
import { madeForReader } from "../fit/devices";
import { compact } from "../language/normalize";
import type { Product, ProductQuery, Shop } from "../types";
import { hasAttribute, hasExcluded } from "./attributes";
import { type Match, POOL, type WordMatches } from "./match-words";

/** The most products read for one search, which bounds how long it can hold the process. */
const MOST_READ = 1500;
const OUT_OF_STOCK = 0.85;
const VALUE_IN_TITLE = 1.2;
const WITHOUT_WORDS = { score: 1, coverage: 1, wholly: true, anchor: null, ofKind: true, otherKind: false };

const styleOf = ({ styleCode, sku }: Product): string => (styleCode ? `style ${styleCode}` : sku);

/** The shop's categories that go by this name, exactly if any does. */
export async function categoriesNamed({ db }: Shop, name: string): Promise<string[]> {
  const all = (await listCategories(db)).map((category) => category.name);
  const exact = all.filter((category) => category === name || compact(category) === compact(name));
  return exact.length > 0 ? exact : all.filter((category) => compact(category).includes(compact(name)));
}

/** Reads products in the order of `ids` until `wanted` styles have passed or the rest can be no better. */
async function gather(
  shop: Shop,
  ids: number[],
  words: WordMatches | null,
  passes: (match: Match) => boolean,
  wanted: number,
  exhaustive: boolean,
): Promise<Match[]> {
  const matches: Match[] = [];
  for (
    let at = 0;
    at < ids.length && new Set(matches.map(({ product }) => styleOf(product))).size < wanted;
    at += POOL
  ) {
    const batch = ids.slice(at, at + POOL);
    const judged = words
      ? await words.judge(batch)
      : (await findProductsByIds(shop.db, batch)).map((product) => ({
          product,
          ...WITHOUT_WORDS,
        }));
    matches.push(...judged.filter(passes));
    if (!exhaustive && words && !judged.slice(POOL / 2).some((match) => words.accepts(match, false))) break;
  }
  return matches;
}

/** At least the first `wanted` products that meet a query, best first, one variant for each style. */
export async function findMatches(
  shop: Shop,
  query: ProductQuery,
  words: WordMatches | null,
  wanted: number,
): Promise<Product[]> {
  const { minPriceCents, maxPriceCents, category, inStock, device, attributes = {}, exclude = [] } = query;
  const now = shop.now();
  const byPrice = query.sort === "relevance" ? undefined : query.sort;
  const categories = category ? await categoriesNamed(shop, category) : undefined;
  const selection: Selection = {
    now,
    minPriceCents,
    maxPriceCents,
    categories,
    inStock,
    onSale: query.onSale,
    byPrice,
    limit: MOST_READ,
  };
  const selects =
    Boolean(byPrice || categories || inStock || query.onSale || device) ||
    (minPriceCents ?? maxPriceCents) !== undefined;
  const strict = selects || exclude.length + Object.keys(attributes).length > 0;
  const passes = (match: Match): boolean =>
    (words?.accepts(match, strict) ?? true) &&
    Object.entries(attributes).every(([name, value]) => hasAttribute(match.product, name, value)) &&
    !exclude.some((word) => hasExcluded(match.product, word));

  const ranked = async (fit?: Selection["fit"], keeps = passes): Promise<Product[]> => {
    const likely = words && (strict ? words.ids.slice(0, words.closeCount) : words.ids);
    const ids =
      likely && !selects
        ? likely.slice(0, MOST_READ)
        : await selectIds(shop.db, likely, { ...selection, fit });
    const matches = await gather(shop, ids, words, keeps, wanted, Boolean(byPrice));
    const worth = ({ product, score }: Match): number =>
      score *
      (offerOf(product, now).inStock ? 1 : OUT_OF_STOCK) *
      (Object.values(attributes).some((value) => product.title.includes(value)) ? VALUE_IN_TITLE : 1);
    // Each batch is ranked within itself, so that a later page never reorders an earlier one.
    const batchOf = new Map(ids.map((id, at) => [id, Math.floor(at / POOL)]));
    const batch = (match: Match): number => batchOf.get(match.product.id) ?? 0;
    if (!byPrice) matches.sort((a, b) => batch(a) - batch(b) || worth(b) - worth(a));
    return matches.map(({ product }) => product);
  };

  let products: Product[];
  if (device) {
    const fitting = await ranked({ device, known: true });
    const fitOf = await fitReader(shop, fitting, device);
    const onCondition = (product: Product): number => Number(fitOf(product).verdict === "conditional");
    products = byPrice ? fitting : fitting.toSorted((a, b) => onCondition(a) - onCondition(b));
    // With no words to go by, or a price to get right, an unknown product is shown only for want of a known one.
    if (fitting.length === 0 || (words && !byPrice)) {
      const madeFor = await madeForReader(shop, device);
      const unknown = await ranked(
        { device, known: false },
        (match) => passes(match) && madeFor(match.product) !== "others",
      );
      const named = (product: Product): number => Number(madeFor(product) === "this");
      products.push(...(byPrice ? unknown : unknown.sort((a, b) => named(b) - named(a))));
    }
  } else products = await ranked();
  const shown = new Set<string>();
  return products.filter((product) => !shown.has(styleOf(product)) && shown.add(styleOf(product)));
}
