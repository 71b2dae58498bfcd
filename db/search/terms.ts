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

const DESCRIPTION_LENGTH = 200;
const ATTRIBUTES_LENGTH = 300;

export type Searchable = Pick<
  Product,
  "sku" | "title" | "category" | "brand" | "variant" | "attributes" | "description"
>;

// A memo of a pure function: asking the library costs far more than the rest of indexing.
const syllables = new Array<string | undefined>(0x10000);

/** A character's commonest reading, without its tone. */
export function syllableOf(character: string): string {
  const code = character.charCodeAt(0);
  syllables[code] ??= pinyin(character.charAt(0), { toneType: "none", v: true });
  return syllables[code];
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

/** Each two neighbours, joined. */
export function pairsOf(items: string[]): string[] {
  return items.slice(1).map((item, at) => items[at] + item);
}

export function trigramsOf(code: string): string[] {
  const trigrams: string[] = [];
  for (let at = 0; at + 3 <= code.length; at++) trigrams.push(code.slice(at, at + 3));
  return trigrams;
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

/** Terms may repeat: the index keeps each once, more cheaply than a set here would. */
export function termsOf(product: Searchable): string {
  const { name, attributes, description } = fieldsOf(product);
  const text = `${name}\n${attributes}\n${normalize(product.sku)}`;
  const [phrases, codes] = [phrasesOf(text), codesOf(text)];
  const sounds = phrases.flatMap((phrase) => pairsOf(phrase.split("").map(syllableOf)));
  const all = (kind: string, terms: string[]): string =>
    terms.length > 0 ? kind + terms.join(` ${kind}`) : "";
  return [
    all(TERM.unit, phrases.join("").split("")),
    all(TERM.unit, codes.flat()),
    all(TERM.sound, sounds),
    all(TERM.pair, codes.flatMap(pairsOf)),
    all(
      TERM.trigram,
      codes.flatMap((parts) => trigramsOf(parts.join(""))),
    ),
    all(
      TERM.category,
      phrasesOf(normalize(product.category ?? ""))
        .join("")
        .split(""),
    ),
    all(TERM.description, phrasesOf(description).join("").split("")),
    all(TERM.description, description.match(/\d+|[a-z]+/g) ?? []),
  ].join(" ");
}
