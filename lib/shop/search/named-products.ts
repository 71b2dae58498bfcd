import type { Product } from "@/db/schema/shop/records";
import { findProductsByIds } from "@/db/shop/product-lookups";
import { findProducts } from "@/db/shop/products";
import { listDelistedTitles } from "@/db/shop/search/learned";
import { compact } from "@/db/shop/search/normalize";
import { findProduct } from "../catalog/find-product";
import type { Shop } from "../shop";
import { matchWords } from "./match-words";
import { fullTextOf } from "./product-text";

/** Where a text picks out one product. With no `sku`, it is one that the shop does not sell, or no longer. */
export interface Naming {
  start: number;
  end: number;
  sku?: string;
}

const LINK = /https?:\/\/[\w\-.~:/?#@!$&*+=%]+/gi;
const CODE = /[a-z\d]+(?:[-_./‐-―][a-z\d]+)*/gi;
const MOST_CODES = 12;
/** A shorter title is as likely a kind of goods as one product. */
const SHORTEST_TITLE = 7;
const TITLES_TRIED = 50;

/** The links and SKUs in a text. */
export async function findCodes(shop: Shop, text: string): Promise<Naming[]> {
  const named: Naming[] = [];
  for (const pattern of [LINK, CODE]) {
    for (const { 0: code, index: start } of [...text.matchAll(pattern)].slice(0, MOST_CODES)) {
      if (named.some((other) => other.start <= start && start < other.end)) continue;
      // Short numbers and plain words are prices, counts and English, unless they are marked as a SKU.
      const marked = /(?:[[【]|编码|货号|sku)[:\s]{0,3}$/i.test(text.slice(Math.max(0, start - 8), start));
      const likely = /^\d{6,}$/.test(code) || (code.length > 2 && /[a-z]/i.test(code) && /[\d_-]/.test(code));
      if (pattern === CODE && !marked && !likely) continue;
      const product = await findProduct(shop, code.replace(/[.?!]+$/, ""));
      const gone = pattern === LINK || (await findProducts(shop.db, [code, code.toUpperCase()]))[0];
      if (product || gone) named.push({ start, end: start + code.length, sku: product?.sku });
    }
  }
  return named;
}

/** The whole titles in a normalized text. Of several variants, the one that is named too. */
export async function findTitles(shop: Shop, text: string): Promise<Naming[]> {
  const places = [...text.matchAll(/[\p{L}\p{N}]/gu)].flatMap(({ 0: letter, index }) =>
    letter.split("").map(() => index),
  );
  let rest = compact(text);
  if (rest.length < SHORTEST_TITLE) return [];
  const likely = (await matchWords(shop, text))?.inOrder(null).slice(0, TITLES_TRIED) ?? [];
  const rank = ({ variant, stock }: Product): number =>
    (variant && rest.includes(compact(variant)) ? 2 : 0) + Number(stock !== 0);
  const listed = (await findProductsByIds(shop.db, likely))
    .filter((product) => rest.includes(fullTextOf(product).compactTitle))
    .sort((a, b) => rank(b) - rank(a))
    .map((product) => ({ title: fullTextOf(product).compactTitle, sku: product.sku as string | undefined }));
  const delisted = await shop.db.learned("delisted-titles", async () =>
    (await listDelistedTitles(shop.db)).map((title) => ({ title: compact(title), sku: undefined })),
  );
  return [...listed, ...delisted.filter(({ title }) => rest.includes(title))]
    .sort((a, b) => b.title.length - a.title.length)
    .flatMap(({ title, sku }) => {
      const at = title.length < SHORTEST_TITLE ? -1 : rest.indexOf(title);
      if (at < 0) return [];
      rest = rest.replaceAll(title, " ".repeat(title.length));
      return { start: places[at] ?? 0, end: (places[at + title.length - 1] ?? 0) + 1, sku };
    });
}
