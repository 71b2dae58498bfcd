import type { ProductQuery } from "@/db/schema/shop/product-query";
import type { Product } from "@/db/schema/shop/records";
import { cutText } from "@/lib/protocol/text";
import { payableOf, pricingOf } from "../promotions/pricing";
import type { SearchResult, Shop } from "../shop";
import { type Condition, conditionsOf, thingOf } from "./conditions";
import { findMatches, isLoose } from "./find-matches";
import { wordTest } from "./has-word";

export type Miss = Omit<NonNullable<SearchResult["miss"]>, "nearest"> & { nearest: Product[] };

const MOST_NEAREST = 3;
const MOST_LIFTED = 8;

/** The product whose price lies closest outside the range. */
async function nearestInPrice(shop: Shop, query: ProductQuery): Promise<Product[]> {
  const { minPriceCents: min, maxPriceCents: max, order: _order, ...rest } = query;
  const [above] = max ? await findMatches(shop, { ...rest, minPriceCents: max, sort: "cheapest" }, 1) : [];
  const [below] = min ? await findMatches(shop, { ...rest, maxPriceCents: min, sort: "dearest" }, 1) : [];
  const { offerOf } = await pricingOf(shop);
  const price = (product: Product): number => payableOf(offerOf(product));
  if (above && below) return [price(above) - (max ?? 0) < (min ?? 0) - price(below) ? above : below];
  return [above ?? below ?? []].flat();
}

async function matchesWithout(shop: Shop, query: ProductQuery, lifted: Condition[]): Promise<Product[]> {
  const [only, second] = lifted;
  if (only?.type === "price" && !second) return nearestInPrice(shop, query);
  const rest = lifted.reduce((from, { lift }) => lift(from), query);
  // With nothing left to say what is wanted, any product would be "near".
  if (isLoose(rest) && !isLoose(query)) return [];
  const bound = query.bounds?.find((each) => !rest.bounds?.includes(each) && each.names.length > 0);
  const open = bound && (bound.min === undefined || bound.max === undefined);
  const direction = bound?.min === undefined ? "lowest" : "highest";
  return findMatches(shop, open ? { ...rest, order: { ...bound, direction } } : rest, MOST_NEAREST);
}

function explain(query: ProductQuery, lifted: Condition[]): string {
  const kept = conditionsOf(lifted.reduce((from, { lift }) => lift(from), query)).reverse();
  const within = [query.device && `适配 ${query.device}`, ...kept.map(({ label }) => label)].filter(Boolean);
  const scope = within[0] ? `在「${within.join("，")}」的${thingOf(query)}里，没有找到` : "没有找到";
  return `${scope}符合「${lifted.map(({ label }) => label).join("，")}」的${within[0] ? "" : thingOf(query)}。`;
}

const nameOf = (query: ProductQuery): string =>
  cutText((query.kind ? thingOf(query) : (query.called ?? query.text)).trim(), 30);

/** Products that have a thing's name in theirs, and may be something else. */
export const onlyMentioned = (query: ProductQuery, nearest: Product[]): Miss => ({
  condition: "category",
  explanation: `没有找到可以确定是「${nameOf(query)}」的商品，只有名称相近的。`,
  unmet: [nameOf(query)],
  nearest,
});

/** Names the conditions that left nothing, with what matches once they are lifted. */
export async function explainMiss(shop: Shop, query: ProductQuery): Promise<Miss> {
  const stated = conditionsOf(query).slice(-MOST_LIFTED);
  const attempt = async (lifted: Condition[]): Promise<Miss | undefined> => {
    const nearest = (await matchesWithout(shop, query, lifted)).slice(0, MOST_NEAREST);
    const unmet = lifted.map(({ label }) => label);
    const condition = lifted.at(-1)?.type ?? "words";
    return nearest[0] && { condition, unmet, explanation: explain(query, lifted), nearest };
  };
  // A stuffed title may have every word and still hide what the product is.
  const { kind, words = [], brands } = query;
  const mentioning = kind?.[1] &&
    (words[0] || brands) && { ...query, kind: undefined, words: [...words, kind] };
  const [mention] = mentioning ? await findMatches(shop, mentioning, 1) : [];
  if (mention && kind && wordTest(kind)(mention)) return onlyMentioned(query, [mention]);
  const misses: Miss[] = [];
  for (const one of stated) {
    if (misses[0] && !(one.isWord && stated[stated.indexOf(one) - 1]?.isWord)) break;
    misses.push(...[(await attempt([one])) ?? []].flat());
  }
  // Of several words, the one that fewest products have says most about what is wanted, and is kept.
  const [closest] = misses.toSorted((a, b) => a.nearest.length - b.nearest.length);
  if (closest) return closest;
  // No one condition is to blame: all are lifted, and each that can be is put back, the dearest to the shopper first.
  let miss = stated[1] && (await attempt(stated));
  let lifted = stated;
  for (const one of miss ? stated.toReversed() : []) {
    const fewer = lifted.filter((other) => other !== one);
    const closer = fewer[1] && (await attempt(fewer));
    if (closer) [miss, lifted] = [closer, fewer];
  }
  if (miss) return miss;

  const name = nameOf(query);
  const { text, device } = query;
  if (device && (!name || (await findMatches(shop, { ...query, device: undefined }, 1))[0] || query.kind)) {
    const explanation = `没有找到确认能用于 ${device} 的${name ? `「${name}」` : "商品"}。`;
    return { condition: "device", unmet: [device], explanation, nearest: [] };
  }
  const nearest = query.kind || isLoose(query) ? [] : await findMatches(shop, { text, device }, MOST_NEAREST);
  const explanation = name ? `店里没有找到「${name}」。` : "店里暂时没有在售的商品。";
  return {
    condition: "words",
    unmet: [name],
    explanation,
    nearest: text ? nearest.slice(0, MOST_NEAREST) : [],
  };
}
