// Which products a message points at.

import type { Product } from "@/db/schema/shop/records";
import type { Page } from "@/lib/protocol/messages";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { parseNumber } from "@/lib/shop/language/numerals";
import type { Shop } from "@/lib/shop/shop";

const COUNT = "([1-9一二两三四五六七八九])";
const UNIT = "[个款件种只台条部]";
const POSITION = new RegExp(`(倒数)?第${COUNT}(?:${UNIT}|(?=[和与跟、,]))|最后[一那]?${UNIT}`, "g");
const SEVERAL = new RegExp(`([前这那后])(?:${COUNT}${UNIT}|俩|几${UNIT})|它们|俩`);
const POINTING = new RegExp(
  `[这那]一?${UNIT}|(?<![你们])这(?![边里么样些儿不])|(?<!其)它|此款|该商品|刚才|\\b(?:this|it)\\b`,
);

/** The products that 第二个 or 前两款 picks from a row of cards; null for a place that holds nothing. */
export function readPositions(text: string, shown: readonly string[] = []): (string | null)[] {
  const places = [...text.matchAll(POSITION)].map(([, fromEnd, count]) => {
    const place = count ? (parseNumber(count) ?? 1) : 1;
    return shown.at(fromEnd || !count ? -place : place - 1) ?? null;
  });
  const several = SEVERAL.exec(text);
  if (places.length > 0 || !several || shown.length < 2) return shown[0] ? places : [];
  const count = several[2] ? (parseNumber(several[2]) ?? 2) : several[0].endsWith("俩") ? 2 : shown.length;
  return several[1] === "后" ? shown.slice(-count) : shown.slice(0, count);
}

/** Where the message describes a thing, 那个 belongs to the description: 小的那个, 那个带盖的. */
export const points = (text: string, describes: boolean): boolean =>
  POINTING.test(describes ? text.replaceAll("那", "") : text);

export async function productOnPage(shop: Shop, { sku, url }: Page): Promise<Product | null> {
  return (sku ? await findProduct(shop, sku) : null) ?? (url ? findProduct(shop, url) : null);
}
