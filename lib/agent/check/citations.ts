import type { Item } from "./evidence";
import { markOf } from "./subjects";

/** What a model writes to say that none of the products before it is to be shown. */
export const NONE = "无";

/** A SKU may be any text, so only those that the model was given are known to be one; a code is taken for one anyway. */
const CODE = /^(?=.*\d)[\w./#-]+$/;
const BRACKETS = / ?[[【]([^[\]【】\n]{1,64})[\]】](?!\()/g;

/** A sentence without its `[SKU]`s, the same with a mark in place of each, and the SKUs. A link's `[text](…)` stays. */
export function readCitations(
  sentence: string,
  items: Item[],
): { shown: string; marked: string; skus: string[] } {
  const placeOf = (sku: string): number => items.findIndex((item) => item.sku === sku);
  const cited = (whole: string, inner: string): string[] | undefined => {
    const skus = placeOf(inner) >= 0 ? [inner] : inner.trim().split(/\s*[,，、]\s*/);
    // A title's own 【M9】 is no citation.
    return skus.every((sku) => sku === NONE || placeOf(sku) >= 0 || (whole.endsWith("]") && CODE.test(sku)))
      ? skus
      : undefined;
  };
  // One that no look-up gave is left for the check, which will not find it.
  const marks = (skus: string[]): string =>
    skus.map((sku) => (placeOf(sku) >= 0 ? markOf(placeOf(sku)) : `(${sku})`)).join("");
  // Without the citation between them, A57 and 1099元 would run together.
  const gap = (whole: string, at: number): string =>
    /^[a-z\d]{2}$/i.test(sentence.charAt(at - 1) + sentence.charAt(at + whole.length)) ? " " : "";
  return {
    shown: sentence.replace(BRACKETS, (whole, inner: string, at) =>
      cited(whole, inner) ? gap(whole, at) : whole,
    ),
    marked: sentence
      .replace(/[\ue000-\uf8ff]/g, "")
      .replace(
        BRACKETS,
        (whole, inner: string) =>
          marks(cited(whole, inner)?.filter((sku) => sku !== NONE) ?? []) ||
          (cited(whole, inner) ? "" : whole),
      ),
    skus: [...sentence.matchAll(BRACKETS)].flatMap(([whole, inner = ""]) => cited(whole, inner) ?? []),
  };
}
