// What a product is, who makes it and what it measures, learned from its own record.

import type { Segmenter } from "@/db/connection/database";
import { type Described, findKinds } from "./kinds";
import { normalize } from "./normalize";
import { type Quantity, quantityOf, UNIT } from "./units";

export interface Measure extends Quantity {
  /** The attribute without its unit; empty for a figure in the title or variant. */
  name: string;
}

export interface Traits {
  /** The stretches of the title that end in what the product is, the main one first. */
  kinds: string[];
  /** The main kind as a word: 记忆枕 of 护颈波浪记忆枕. */
  kind: string | null;
  brand: string | null;
  measures: Measure[];
}

const NUMBER = "\\d{1,9}(?:\\.\\d{1,4})?";
const STATED = new RegExp(
  `^[约≈≤≥]?\\s?(?:(-?${NUMBER})\\s?${UNIT}?\\s?[-–~至]\\s?)?(-?${NUMBER})(万)?\\s?(${UNIT})?(?:$|[^a-z\\d.*×/])`,
);
const IN_TITLE = new RegExp(`(?<![a-z\\d.*×-])(${NUMBER})(万)?\\s?(${UNIT})(?!(?<=[a-z])\\d)`, "gi");
const HEADER_UNIT = new RegExp(`\\s?[(/](${UNIT}|[^()/]{0,6}(?=\\)))\\)?$`, "i");
const LONGEST_STATED = 24;
/** Columns whose numbers are names. */
const NAMING = /[型货编]号|[编条]码|^(?:id|isbn)$/i;

/** An attribute's name, and the unit that its header gives: 重量（g）. */
export function splitHeader(header: string): { name: string; unit?: string } {
  const plain = header.normalize("NFKC");
  const found = HEADER_UNIT.exec(plain);
  return found?.index ? { name: plain.slice(0, found.index), unit: found[1] } : { name: plain };
}

/** A capital G counts bytes, and a small one grams. */
const spellingOf = (written = ""): string => (written === "G" ? "gb" : written.toLowerCase());

function measuresOf({ title, variant, attributes }: Described): Measure[] {
  const measures = Object.entries(attributes).flatMap(([header, value]) => {
    const stated =
      value.length <= LONGEST_STATED && !NAMING.test(header) && STATED.exec(normalize(value).trim());
    if (!stated) return [];
    const [, low, high, myriad, written] = stated;
    const { name, unit } = splitHeader(header);
    const spelling = /\d ?G\b/.test(value) ? "gb" : (written ?? spellingOf(unit));
    // Without a unit, 1200万 is compared as people say it, as 1200.
    const scale = myriad && written ? 1e4 : 1;
    return [low ?? [], high ?? []]
      .flat()
      .map((end) => ({ name, ...quantityOf(Number(end) * scale, spelling) }));
  });
  const own = new Set<string>(measures.flatMap(({ unit }) => (unit === "gb" ? unit : [])));
  for (const text of [variant ?? "", title]) {
    const found = [...text.normalize("NFKC").matchAll(IN_TITLE)].map(([, number, myriad, written]) =>
      quantityOf(Number(number) * (myriad ? 1e4 : 1), spellingOf(written)),
    );
    // The first figure of a unit is the product's own; a later one only boasts (14升 优于13升). Bytes come in pairs.
    for (const { amount, unit } of found.filter(({ unit }) => !own.has(unit))) {
      if (unit === "gb" || !own.has(unit)) measures.push({ name: "", amount, unit });
      own.add(unit);
    }
  }
  return measures;
}

/** Titles open with the maker: before its other name in brackets, or as a short word of its own. */
const LEADING_NAME = /^(?:【[^】]{0,20}】\s?)?(\p{Script=Han}{2,4}(?=\s?\([a-z]| )|[a-z]{3,12}(?=[ (]))/iu;

export function traitsOf(segmenter: Segmenter, product: Described): Traits {
  const { kinds, kind } = findKinds(segmenter, product);
  const leading = LEADING_NAME.exec(product.title.normalize("NFKC"))?.[1];
  const named = leading && !kinds.includes(normalize(leading)) ? leading : null;
  const brand = (product.brand ?? product.attributes.品牌 ?? named)
    ?.normalize("NFKC")
    .split(/[(/]/)[0]
    ?.trim();
  return { kinds, kind, brand: brand || null, measures: measuresOf(product) };
}
