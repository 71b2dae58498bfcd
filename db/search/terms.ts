// How text becomes the terms of the search index. Changing this needs a migration that rebuilds the index.
import { pinyin } from "pinyin-pro";
import type { Product } from "@/lib/shop/types";
import { normalize } from "./normalize";

/** The first letter of a stored term says what it is. */
export const TERM = {
  unit: "w",
  sound: "p",
  pair: "b",
  trigram: "g",
  category: "k",
  description: "d",
} as const;

const DESCRIPTION_LENGTH = 300;
const ATTRIBUTES_LENGTH = 300;

export type Searchable = Pick<
  Product,
  "sku" | "title" | "category" | "brand" | "variant" | "attributes" | "description"
>;

// A memo of a pure function: asking the library costs far more than the rest of indexing.
const syllables = new Map<string, string>();

/** A character's commonest reading, without its tone. */
export function syllableOf(character: string): string {
  let syllable = syllables.get(character);
  if (syllable === undefined) {
    syllable = pinyin(character, { toneType: "none", v: true });
    syllables.set(character, syllable);
  }
  return syllable;
}

/** Runs of a script that is written without spaces. */
export function phrasesOf(text: string): string[] {
  return text.match(/[\u3040-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af]+/g) ?? [];
}

/** Runs of letters and digits, each split into its words and numbers: `ks-a60` gives ks, a, 60. */
export function codesOf(text: string): string[][] {
  const runs = text.match(/[a-z\d\u00df-\u052f]+(?:[-./_ ][a-z\d\u00df-\u052f]+)*/g) ?? [];
  return runs.map((run) => run.match(/\d+|[^-./_ \d]+/g) ?? []);
}

export function trigramsOf(code: string): string[] {
  return Array.from({ length: Math.max(0, code.length - 2) }, (_, at) => code.slice(at, at + 3));
}

/** A product's normalized text, from what names it to what merely mentions things. */
export function fieldsOf(product: Searchable): { name: string; attributes: string; description: string } {
  const { title, variant, brand, category, attributes, description } = product;
  return {
    name: normalize([title, variant, brand, category].filter(Boolean).join("\n")),
    attributes: normalize(Object.values(attributes).join("\n").slice(0, ATTRIBUTES_LENGTH)),
    description: normalize(description?.slice(0, DESCRIPTION_LENGTH) ?? ""),
  };
}

export function termsOf(product: Searchable): string {
  const { name, attributes, description } = fieldsOf(product);
  const terms = new Set<string>();
  const text = `${name}\n${attributes}\n${normalize(product.sku)}`;
  for (const phrase of phrasesOf(text)) {
    let before = "";
    for (const character of phrase) {
      const syllable = syllableOf(character);
      terms.add(TERM.unit + character);
      if (before) terms.add(TERM.sound + before + syllable);
      before = syllable;
    }
  }
  for (const parts of codesOf(text)) {
    parts.forEach((part, at) => {
      terms.add(TERM.unit + part);
      if (at > 0) terms.add(TERM.pair + parts[at - 1] + part);
    });
    for (const trigram of trigramsOf(parts.join(""))) terms.add(TERM.trigram + trigram);
  }
  for (const character of phrasesOf(normalize(product.category ?? "")).join("")) {
    terms.add(TERM.category + character);
  }
  for (const unit of new Set([...phrasesOf(description).join(""), ...codesOf(description).flat()])) {
    if (!terms.has(TERM.unit + unit)) terms.add(TERM.description + unit);
  }
  return [...terms].join(" ");
}
