// Keeps a row from filling with one product.
import type { Segmenter } from "@/db/connection/database";
import type { ProductQuery } from "@/db/schema/shop/product-query";
import type { Product } from "@/db/schema/shop/records";
import { findKinds } from "@/db/shop/search/kinds";
import { normalize } from "@/db/shop/search/normalize";
import { UNIT } from "@/db/shop/search/units";
import { COLOUR, SIZE } from "./has-word";
import { fullTextOf } from "./product-text";

/** How far down the matches a different product is looked for. */
const REACH = 40;
/** What this share of the matches have in their titles tells none of them apart. */
const COMMON_SHARE = 0.3;
const CHOICES = new RegExp(
  `\\([^)]*\\)|【[^】]*】|${COLOUR.source}|${SIZE.source}|(?<![a-z\\d])(?:[\\d.+]{1,8}\\s?${UNIT}|x*[sml](?![a-z\\d]))|(?<= )\\p{Script=Han}{0,3}[黑白灰红黄绿蓝紫粉金银]色?(?= |$)`,
  "gu",
);

export const styleOf = ({ styleCode, sku }: Product): string => (styleCode ? `style ${styleCode}` : sku);

function firstOfEach<T>(items: T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

/** The first variant of each style. */
export const foldVariants = <T extends Product>(products: T[]): T[] => firstOfEach(products, styleOf);

/** A title's characters and codes, apart from its colour and size. */
function marksOf(product: Product): string[] {
  const chosen = normalize(product.variant ?? "").split(/[\s/]+/);
  const title = chosen.reduce(
    (rest, value) => (value[1] ? rest.replace(value, " ") : rest),
    fullTextOf(product).title,
  );
  return [...new Set(title.replace(CHOICES, " ").match(/\p{Script=Han}|[a-z]+|\d+/gu))];
}

/**
 * Moves a listing that differs from an earlier one only in colour, size or stock phrases behind those that really
 * differ. A kind of one character, which covers many, first shows one of each.
 */
export function spread<T extends Product>(
  segmenter: Segmenter,
  ranked: T[],
  { kind, words }: ProductQuery,
): T[] {
  const leaders = ranked.slice(0, REACH);
  const marks = new Map(leaders.map((product) => [product, marksOf(product)]));
  const counts = new Map<string, number>();
  for (const mark of [...marks.values()].flat()) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  const isTelling = (mark: string): boolean =>
    /\w/.test(mark) || leaders.length < REACH / 2 || (counts.get(mark) ?? 0) < leaders.length * COMMON_SHARE;
  const different = firstOfEach(leaders, (product) => `${marks.get(product)?.filter(isTelling).sort()}`);
  const broad = kind?.length === 1 && !words?.[0];
  const sorts = broad ? firstOfEach(different, (product) => `${findKinds(segmenter, product).kind}`) : [];
  return [...new Set([...sorts, ...different, ...ranked])];
}
