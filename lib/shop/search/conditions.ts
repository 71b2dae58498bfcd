// A query's conditions one by one: how each is told, and the query without it.
import type { PriceRange, ProductQuery } from "@/db/schema/shop/product-query";
import { formatYuan } from "../money";
import type { SearchResult } from "../shop";
import { isModel } from "./has-word";

export interface Condition {
  type: NonNullable<SearchResult["miss"]>["condition"];
  label: string;
  /** It is a plain word, and no model number. */
  isWord?: boolean;
  lift(query: ProductQuery): ProductQuery;
}

export function budgetPhrase({
  minPriceCents: min,
  maxPriceCents: max,
}: PriceRange = {}): string | undefined {
  if (min && max) return `${formatYuan(min)} 到 ${formatYuan(max)}`;
  if (max) return `${formatYuan(max)} 以内`;
  return min ? `${formatYuan(min)} 以上` : undefined;
}

/** Normalizing has lowered the letters, and codes read better in capitals. */
const told = (word: string): string =>
  word.replace(/[a-z]+/g, (run) => (run.length > 3 ? run : run.toUpperCase()));

/** In the order in which a shopper would sooner give them up. The kind and the device are never given up. */
export function conditionsOf(query: ProductQuery): Condition[] {
  const { words = [], bounds = [], brands = [], exclude = [], order, category, inStock, onSale } = query;
  const plain = (
    type: Condition["type"],
    label: string | false | undefined,
    lifted: Partial<ProductQuery>,
  ) => (label ? [{ type, label, lift: (from: ProductQuery) => ({ ...from, ...lifted }) }] : []);
  const ofWords = (chosen: string[]): Condition[] =>
    chosen.map((word) => ({
      type: "attribute",
      label: told(word),
      isWord: !isModel(word),
      lift: (from) => ({ ...from, words: from.words?.filter((other) => other !== word) }),
    }));
  return [
    ...plain("price", budgetPhrase(query), { minPriceCents: undefined, maxPriceCents: undefined }),
    ...plain("stock", inStock && "有货", { inStock: undefined }),
    ...plain("sale", onSale && "正在促销", { onSale: undefined }),
    ...plain("attribute", order && `标明${order.label}`, { order: undefined }),
    ...bounds.map(
      (bound): Condition => ({
        type: "attribute",
        label: bound.label,
        lift: (from) => ({ ...from, bounds: from.bounds?.filter((other) => other !== bound) }),
      }),
    ),
    ...ofWords(words.filter((word) => !isModel(word))),
    ...plain("exclusion", exclude[0] && `不要${exclude.map(told).join("、")}`, { exclude: undefined }),
    ...ofWords(words.filter(isModel)),
    ...plain("attribute", brands[0] && brands.map(told).join("或"), { brands: undefined }),
    ...plain("category", category && `分类为${category}`, { category: undefined }),
  ];
}

/** What was looked for, as it is named in a sentence. */
export const thingOf = ({ called, kind, category }: ProductQuery): string =>
  called ?? kind ?? category ?? "商品";
