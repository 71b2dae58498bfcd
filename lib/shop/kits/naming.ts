import type { Product } from "@/db/schema/shop/records";
import { compact, normalize } from "../language/normalize";
import type { Part } from "./parts";

const SHORT_ATTRIBUTE = 16;

export interface Named {
  parts: Set<Part>;
  by: "sku" | "name" | "feature";
  /** The word as the shopper is shown it. */
  label: string;
}

/** What a title calls the thing: its first stretch that ends in Chinese, tags and the brand aside. */
function headOf({ title, brand }: Product): string {
  const stretches = normalize(title)
    .replace(/【[^】]*】|\[[^\]]*\]/g, " ")
    .split(/[\s,;(|]+/);
  const own = normalize(brand ?? "");
  return compact(stretches.find((text) => text !== own && /\p{Script=Han}$/u.test(text)) ?? "");
}

/** A shared category such as 甲与乙 does not make every product in it a 乙, so the title must agree. */
export function isFiledAs({ category, title }: Product, word: string): boolean {
  const key = compact(word);
  if (!category || !compact(category).endsWith(key)) return false;
  return !/..[与和及、]../.test(category) || compact(category) === key || compact(title).includes(key);
}

function hasFeature({ title, variant, attributes }: Product, word: string): boolean {
  const short = Object.values(attributes).filter(({ length }) => length <= SHORT_ATTRIBUTE);
  return [title, variant ?? "", ...short].some((text) => compact(text).includes(compact(word)));
}

/** The parts that a normalized word names. Chinese names a thing last, so a word inside a name is a last resort. */
export function namedBy(word: string, parts: Part[]): Named {
  const exact = parts.find(({ product }) => normalize(product.sku) === word);
  if (exact) return { parts: new Set([exact]), by: "sku", label: exact.product.title };
  const label = word.toUpperCase();
  const key = compact(word);
  // A standard's letters may stand apart from the thing's name: USB线 is a USB编织数据线.
  const [, standard = "", thing = key] = /^([a-z]{2,})(\P{ASCII}+)$/u.exec(key) ?? [];
  const isCalled = (product: Product): boolean =>
    headOf(product).endsWith(thing) && compact(product.title).includes(standard);
  const named = parts.filter(({ product }) => isFiledAs(product, word) || isCalled(product));
  if (named.length > 0) return { parts: new Set(named), by: "name", label };
  return { parts: new Set(parts.filter(({ product }) => hasFeature(product, word))), by: "feature", label };
}
