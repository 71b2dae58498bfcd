import { parseNumber } from "@/lib/shop/language/numerals";
import { readNeed } from "@/lib/shop/search/read-need";
import { searchProducts } from "@/lib/shop/search/search-products";
import type { Shop } from "@/lib/shop/types";
import type { ConversationState } from "../types";

const COUNT = "([1-9一二两三四五六七八九])";
const UNIT = "[个款件种只台条]";
const POSITION = new RegExp(
  `(倒数)?第${COUNT}(?:${UNIT}|(?=[和与跟、,]))|最后[一那]?${UNIT}|\\bthe (first|second|third|fourth)\\b`,
  "g",
);
const SEVERAL = new RegExp(`([前这那后])(?:${COUNT}${UNIT}|俩|几${UNIT})|它们|俩`);
const POINTING = /[这那]一?[个款件只台条块根]|这种|(?<!其)它|此款|该商品|刚才|\b(?:this|it)\b/;

export interface Reference {
  skus: string[];
  /** The shopper pointed at a place in the row that holds nothing. */
  outOfRange?: boolean;
}

/** The products that 第二个 or 前两款 picks from the last row of cards. */
export function readPositions(text: string, { shown = [] }: ConversationState): Reference | undefined {
  const places = [...text.matchAll(POSITION)].map(([, fromEnd, count, english]) => {
    if (english) return ["first", "second", "third", "fourth"].indexOf(english);
    const place = count ? (parseNumber(count) ?? 1) : 1;
    return fromEnd || !count ? -place : place - 1;
  });
  if (places.length > 0) {
    const skus = places.flatMap((place) => shown.at(place) ?? []);
    return { skus, outOfRange: skus.length < places.length };
  }
  const several = SEVERAL.exec(text);
  if (!several || shown.length < 2) return undefined;
  const count = several[2] ? (parseNumber(several[2]) ?? 2) : several[0].endsWith("俩") ? 2 : shown.length;
  return { skus: several[1] === "后" ? shown.slice(-count) : shown.slice(0, count) };
}

export const points = (text: string): boolean => POINTING.test(text);

/** What 这个 means: the product last singled out, else the page's, else the first card. */
export function subjectOf({ focus, pageSku, shown }: ConversationState): string | undefined {
  return focus ?? pageSku ?? shown?.[0];
}

/** The product that a phrase names, and whether the phrase singles it out from others of its kind. */
export async function productNamed(
  shop: Shop,
  phrase: string,
): Promise<{ sku: string; certain: boolean } | undefined> {
  const need = await readNeed(shop, phrase);
  if (need.skus[0]) return { sku: need.skus[0], certain: true };
  if (!need.namesProduct) return undefined;
  const { products } = await searchProducts(shop, { ...need.query, limit: 2 });
  const certain =
    products.length === 1 || !!need.device || /[a-z\d]/.test(need.query.text) || need.query.text.length > 4;
  return products[0] && { sku: products[0].sku, certain };
}
