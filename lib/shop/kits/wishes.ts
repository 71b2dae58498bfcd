import type { Product } from "@/db/schema/shop/records";
import { compact, normalize } from "@/db/shop/search/normalize";
import { commonMounts, type Mounts } from "./mounts";
import { isBase, type Part, type Shelf } from "./parts";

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
function isFiledAs({ category, title }: Product, word: string): boolean {
  const key = compact(word);
  if (!category || !compact(category).endsWith(key)) return false;
  return !/..[与和及、]../.test(category) || compact(category) === key || compact(title).includes(key);
}

function hasFeature({ title, variant, attributes }: Product, word: string): boolean {
  const short = Object.values(attributes).filter(({ length }) => length <= SHORT_ATTRIBUTE);
  return [title, variant ?? "", ...short].some((text) => compact(text).includes(compact(word)));
}

/** The parts that a normalized word names. Chinese names a thing last, so a word inside a name is a last resort. */
function namedBy(word: string, parts: Part[]): Named {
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

/** Words for kinds or features of parts, or SKUs. */
export interface WishWords {
  include?: string[];
  owned?: string[];
  exclude?: string[];
}

/** A word of `include`. */
export interface KitWish {
  label: string;
  choices: Part[];
  /** The choices whose very category it names. */
  filed: Set<Part>;
  /** Why there is no choice. */
  lack?: "unfit" | "sold-out" | "owned" | "excluded";
}

export interface OwnPart {
  label: string;
  provides: Mounts;
}

export interface KitWishes {
  /** In stock, fitting, and neither owned nor excluded. */
  forSale: Part[];
  included: KitWish[];
  own: OwnPart[];
  ownKinds: Set<string>;
  /** The labels of the excluded words that name something. */
  excluded: string[];
  /** The SKUs that are owned or excluded. */
  unwanted: Set<string>;
}

function cleaned(words: string[] = []): string[] {
  return [...new Set(words.map((word) => normalize(word).trim()))].filter(compact);
}

/** Words that overlap may mean one and the same part, so only the narrowest of them brings mounts. */
function ownParts(owned: Named[], fitting: Part[]): OwnPart[] {
  const counted = new Set<Part>();
  return owned
    .map((named) => ({ ...named, covered: fitting.filter((part) => named.parts.has(part)) }))
    .sort((a, b) => a.covered.length - b.covered.length)
    .flatMap(({ by, label, covered }) => {
      if (covered.some((part) => counted.has(part))) return [];
      for (const part of covered) counted.add(part);
      return {
        label: { sku: `「${label}」`, name: label, feature: `${label}配件` }[by],
        provides: commonMounts(covered.map(({ provides }) => provides)),
      };
    });
}

/** What the shopper's words mean on this shelf. They are read against all of it, so stock and fit do not change a meaning. */
export function readWishes({ all, fitting }: Shelf, words: WishWords): KitWishes {
  const owned = cleaned(words.owned).map((word) => namedBy(word, all));
  const excluded = cleaned(words.exclude).map((word) => namedBy(word, all));
  const ownedParts = owned.flatMap(({ parts }) => [...parts]);
  const ownBases = new Set(ownedParts.filter(isBase).map(({ kind }) => kind));
  const isOwned = (part: Part): boolean =>
    owned.some(({ parts }) => parts.has(part)) || (isBase(part) && ownBases.has(part.kind));
  const isExcluded = (part: Part): boolean => excluded.some(({ parts }) => parts.has(part));
  const forSale = fitting.filter((part) => part.inStock && !isOwned(part) && !isExcluded(part));

  const lackOf = (fits: Part[]): KitWish["lack"] => {
    if (fits.length === 0) return "unfit";
    if (fits.some(isOwned)) return "owned";
    return fits.every(isExcluded) || fits.some(({ inStock }) => inStock) ? "excluded" : "sold-out";
  };
  const included = cleaned(words.include).map((word): KitWish => {
    const { parts, label } = namedBy(word, all);
    const choices = forSale.filter((part) => parts.has(part));
    const filed = new Set(choices.filter(({ product }) => isFiledAs(product, word)));
    const lack = choices.length > 0 ? undefined : lackOf(fitting.filter((part) => parts.has(part)));
    return { label, choices, filed, lack };
  });
  return {
    forSale,
    included,
    own: ownParts(owned, fitting),
    ownKinds: new Set(ownedParts.map(({ kind }) => kind)),
    excluded: excluded.filter(({ parts }) => parts.size > 0).map(({ label }) => label),
    unwanted: new Set(
      all.filter((part) => isOwned(part) || isExcluded(part)).map(({ product }) => product.sku),
    ),
  };
}
