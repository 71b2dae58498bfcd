// How text becomes the terms of the search index. After a change, raise INDEX_VERSION in product-index.ts.
import { pinyin } from "pinyin-pro";
import type { Product } from "../../schema/shop/records";
import { shelvesOf } from "./kinds";
import { normalize } from "./normalize";
import type { Traits } from "./traits";

/** The first letter of a stored term says what it is. */
export const TERM = {
  unit: "w",
  sound: "p",
  pair: "b",
  trigram: "g",
  /** An ending of what the title says that the product is. */
  kind: "h",
  /** An ending of its category, where the title agrees or says nothing. */
  shelf: "c",
  /** The same, where the title names something else. */
  stray: "s",
  description: "d",
} as const;

const DESCRIPTION_LENGTH = 200;
const ATTRIBUTES_LENGTH = 400;
/** A longer value is prose, which mentions things as a description does. */
export const SHORT_VALUE = 40;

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

export function soundTerms(syllables: string[]): string[] {
  return pairsOf(syllables).map((pair) => TERM.sound + pair);
}

export function trigramsOf(code: string): string[] {
  const trigrams: string[] = [];
  for (let at = 0; at + 3 <= code.length; at++) trigrams.push(code.slice(at, at + 3));
  return trigrams;
}

/** A product's normalized text, from what names it to what merely mentions things. */
export function fieldsOf(product: Searchable): { name: string; attributes: string; description: string } {
  const { title, variant, brand, category, attributes, description } = product;
  const values = Object.entries(attributes).map(([name, value]) =>
    /^(?:是|有|支持)$/.test(value) ? name : value,
  );
  const short = values.filter(({ length }) => length <= SHORT_VALUE);
  const prose = [description, ...values.filter(({ length }) => length > SHORT_VALUE)];
  return {
    name: normalize([title, variant, brand, category].filter(Boolean).join("\n")),
    attributes: normalize(short.join("\n").slice(0, ATTRIBUTES_LENGTH)),
    description: normalize(prose.join("\n").slice(0, DESCRIPTION_LENGTH)),
  };
}

function endingsOf(name: string): string[] {
  const letters = name.replace(/[^\p{L}\p{N}]/gu, "");
  return Array.from({ length: letters.length }, (_, at) => letters.slice(at));
}

/** Terms may repeat: the index keeps each once, more cheaply than a set here would. */
export function termsOf(product: Searchable, { kinds }: Traits): string {
  const { name, attributes, description } = fieldsOf(product);
  const text = `${name}\n${attributes}\n${normalize(product.sku)}`;
  const [phrases, codes] = [phrasesOf(text), codesOf(text)];
  const sounds = phrases.flatMap((phrase) => pairsOf(phrase.split("").map(syllableOf)));
  const shelves = shelvesOf(product);
  const strays = kinds[0] && !kinds.some((kind) => shelves.some((shelf) => shelf.at(-1) === kind.at(-1)));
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
    all(TERM.kind, kinds.flatMap(endingsOf)),
    ...shelves.map((shelf) =>
      all(strays && shelf === shelves.at(-1) ? TERM.stray : TERM.shelf, endingsOf(shelf)),
    ),
    all(TERM.description, phrasesOf(description).join("").split("")),
    all(TERM.description, description.match(/\d+|[a-z]+/g) ?? []),
  ].join(" ");
}
