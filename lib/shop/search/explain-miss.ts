import { toCards } from "../catalog/cards";
import { offerOf } from "../catalog/offer";
import { formatYuan } from "../money";
import type { Product, ProductQuery, SearchResult, Shop } from "../types";
import { findMatches } from "./find-matches";
import type { WordMatches } from "./match-words";

type Miss = NonNullable<SearchResult["miss"]>;
type Condition = Exclude<Miss["condition"], "words" | "device">;

const MOST_NEAREST = 3;

/** Each condition's fields, in the order in which a shopper would sooner give them up. */
const CONDITIONS: [Condition, (keyof ProductQuery)[]][] = [
  ["price", ["minPriceCents", "maxPriceCents"]],
  ["stock", ["inStock"]],
  ["sale", ["onSale"]],
  ["attribute", ["attributes"]],
  ["exclusion", ["exclude"]],
  ["category", ["category"]],
];

function priceRange({ minPriceCents: min, maxPriceCents: max }: ProductQuery): string {
  if (min !== undefined && max !== undefined) return `${formatYuan(min)} 到 ${formatYuan(max)} 之间`;
  return max === undefined ? `${formatYuan(min ?? 0)} 以上` : `${formatYuan(max)} 以内`;
}

function explain(condition: Miss["condition"], query: ProductQuery): string {
  const named = query.text.trim().slice(0, 30) || (condition === "category" ? "" : query.category);
  const thing = named ? `「${named}」` : "商品";
  const forDevice = query.device ? `能用于 ${query.device} 的` : "";
  const wanted = Object.entries(query.attributes ?? {}).map(
    ([name, value]) => `${name}为${value.toUpperCase()}`,
  );
  return {
    words: named ? `店里没有找到${thing}。` : "店里暂时没有在售的商品。",
    price: `没有找到 ${priceRange(query)}${forDevice || "的"}${thing}。`,
    stock: `${forDevice}${thing}暂时缺货。`,
    sale: `${forDevice}${thing}目前没有促销。`,
    attribute: `没有找到${wanted.join("、")}${forDevice ? `、${forDevice}` : "的"}${thing}。`,
    exclusion: `排除${query.exclude?.join("、")}之后，没有找到${forDevice || "合适的"}${thing}。`,
    category: `「${query.category}」分类下没有找到${forDevice}${thing}。`,
    device: `没有找到确认${forDevice}${thing}。`,
  }[condition];
}

export function plainMiss(condition: "words" | "device", query: ProductQuery): Miss {
  return { condition, explanation: explain(condition, query), nearest: [] };
}

/** The product whose price lies closest outside the range. */
async function nearestInPrice(
  shop: Shop,
  query: ProductQuery,
  words: WordMatches | null,
): Promise<Product[]> {
  const { minPriceCents: min, maxPriceCents: max, ...rest } = query;
  const [above] =
    max === undefined
      ? []
      : await findMatches(shop, { ...rest, minPriceCents: max, sort: "cheapest" }, words, 1);
  const [below] =
    min === undefined
      ? []
      : await findMatches(shop, { ...rest, maxPriceCents: min, sort: "dearest" }, words, 1);
  const price = (product: Product): number => offerOf(product, shop.now()).priceCents;
  if (above && below) return [price(above) - (max ?? 0) < (min ?? 0) - price(below) ? above : below];
  return [above ?? below ?? []].flat();
}

/**
 * Names the condition that left nothing, with what matches once it is lifted. The device is never lifted:
 * a product that does not fit is not near.
 */
export async function explainMiss(shop: Shop, query: ProductQuery, words: WordMatches | null): Promise<Miss> {
  const stated = CONDITIONS.filter(([, fields]) => fields.some((field) => query[field] !== undefined));
  const without = (lifted: typeof stated): ProductQuery => ({
    ...query,
    ...Object.fromEntries(lifted.flatMap(([, fields]) => fields.map((field) => [field, undefined]))),
  });
  // Each alone, then more and more together; the last one lifted is the one that stood in the way.
  const attempts = [
    ...stated.map((one) => [one]),
    ...stated.slice(1).map((_, at) => stated.slice(0, at + 2)),
  ];
  for (const lifted of attempts) {
    const condition = lifted.at(-1)?.[0] ?? "price";
    const nearest =
      condition === "price"
        ? await nearestInPrice(shop, query, words)
        : await findMatches(shop, without(lifted), words, MOST_NEAREST);
    if (nearest.length === 0) continue;
    const cards = await toCards(shop, nearest.slice(0, MOST_NEAREST), query.device);
    return { condition, explanation: explain(condition, query), nearest: cards };
  }
  return plainMiss(query.device ? "device" : "words", query);
}
