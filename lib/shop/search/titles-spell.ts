import { findProductsByIds } from "@/db/product-lookups";
import { findIdsWithTerms } from "@/db/search/postings";
import { codesOf, fieldsOf, pairsOf, phrasesOf, syllableOf, TERM } from "@/db/search/terms";
import { compact } from "../language/normalize";
import type { Shop } from "../types";

const SAMPLE = 12;

export function soundTerms(syllables: string[]): string[] {
  return pairsOf(syllables).map((pair) => TERM.sound + pair);
}

/** Whether some listed product's name holds this normalized text, unbroken. */
export async function titlesSpell({ db }: Shop, text: string): Promise<boolean> {
  const phrases = phrasesOf(text);
  const terms = [
    ...[...phrases.join(""), ...codesOf(text).flat()].map((unit) => TERM.unit + unit),
    ...phrases.flatMap((phrase) => soundTerms([...phrase].map(syllableOf))),
  ];
  const products = await findProductsByIds(db, await findIdsWithTerms(db, terms.slice(0, 40), SAMPLE));
  return products.some((product) => compact(fieldsOf(product).name).includes(compact(text)));
}
