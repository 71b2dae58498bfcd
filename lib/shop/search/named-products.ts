import { findProduct } from "../catalog/find-product";
import { compact } from "../language/normalize";
import type { Product, Shop } from "../types";
import { likelyProducts } from "./match-words";
import { textOf } from "./product-text";

const LINK = /https?:\/\/[\w\-.~:/?#@!$&*+=%]+/gi;
const CODE = /[a-z\d]+(?:[-_./‐-―][a-z\d]+)*/gi;
const MOST_CODES = 12;
const SHORTEST_TITLE = 4;

/** Takes out links, and the SKUs of listed products. `at` counts the letters and digits that are left before each. */
export async function takeCodes(
  shop: Shop,
  sentence: string,
): Promise<{ rest: string; named: { at: number; sku: string }[] }> {
  let rest = sentence.normalize("NFKC");
  const named: { at: number; sku: string }[] = [];
  for (const pattern of [LINK, CODE]) {
    for (const { 0: code, index: at } of [...rest.matchAll(pattern)].slice(0, MOST_CODES)) {
      // Short numbers and plain words are prices, counts and English, unless they are marked as a SKU.
      const marked = /(?:[[【]|编码|货号|sku)[:\s]*$/i.test(rest.slice(0, at));
      const likely =
        marked || /^\d{6,}$/.test(code) || (code.length > 2 && /[a-z]/i.test(code) && /[\d_-]/.test(code));
      const product =
        pattern === LINK || likely ? await findProduct(shop, code.replace(/[.?!]+$/, "")) : null;
      if (product) named.push({ at: compact(rest.slice(0, at)).length, sku: product.sku });
      if (product || pattern === LINK)
        rest = rest.slice(0, at) + " ".repeat(code.length) + rest.slice(at + code.length);
    }
  }
  return { rest, named };
}

/** The products whose whole title stands in a sentence. Of several variants, the one that is named too. */
export async function findTitled(shop: Shop, sentence: string): Promise<{ at: number; sku: string }[]> {
  const whole = compact(sentence);
  if (whole.length < SHORTEST_TITLE) return [];
  const rank = ({ title, variant, stock }: Product): number =>
    compact(title).length * 4 + (variant && whole.includes(compact(variant)) ? 2 : 0) + Number(stock !== 0);
  const candidates = (await likelyProducts(shop, sentence))
    .filter((product) => whole.includes(textOf(product).compactTitle))
    .sort((a, b) => rank(b) - rank(a));
  let rest = whole;
  return candidates.flatMap((product) => {
    const title = compact(product.title);
    const at = title.length < SHORTEST_TITLE ? -1 : rest.indexOf(title);
    if (at < 0) return [];
    rest = rest.replaceAll(title, " ".repeat(title.length));
    return [{ at, sku: product.sku }];
  });
}
