import { indexSize, readPostings } from "@/db/search/postings";
import { codesOf, phrasesOf, syllableOf, TERM, trigramsOf } from "@/db/search/terms";
import { wordsOf } from "../language/words";
import type { Shop } from "../types";
import { soundTerms } from "./titles-spell";

/** What each kind of evidence is worth beside a character or a word in the product's name. */
export const WEIGHT = {
  bigram: 0.05,
  sound: 0.15,
  pair: 0.5,
  trigrams: 0.7,
  category: 0.3,
  attribute: 0.7,
  description: 0.3,
};
/** With this many products named by a word, those that only mention it are not looked for. */
const ENOUGH_NAMED = 100;

/** One way to read a query, with what the catalogue knows of its terms. */
export interface Reading {
  phrases: {
    text: string;
    syllables: string[];
    /** For each character, whether it lies in a dictionary word, and so is unlikely to be a slip. */
    inWord: boolean[];
  }[];
  codes: string[][];
  /** A term's inverse document frequency. */
  rarity(term: string): number;
  /** The rarity of a term that no product has. */
  mostRarity: number;
  /** The rarity of all its characters and words together. */
  total: number;
  /** A rough score for each product id, out of `total`, from the index alone. */
  rough: Float32Array;
}

/** A long code has many trigrams, which together must not outweigh the rest of the query. */
export function trigramWeight(parts: string[]): number {
  return WEIGHT.trigrams / Math.max(2, parts.join("").length - 2);
}

function weightedTerms(phrases: Reading["phrases"], codes: string[][]): Map<string, number> {
  const terms = new Map<string, number>();
  for (const { text, syllables } of phrases) {
    for (const character of text)
      terms.set(TERM.unit + character, 1).set(TERM.category + character, WEIGHT.category);
    for (const term of soundTerms(syllables)) terms.set(term, WEIGHT.sound + WEIGHT.bigram);
  }
  for (const parts of codes) {
    parts.forEach((part, at) => {
      terms.set(TERM.unit + part, 1);
      if (at > 0) terms.set(TERM.pair + parts[at - 1] + part, WEIGHT.pair);
    });
    for (const trigram of trigramsOf(parts.join(""))) terms.set(TERM.trigram + trigram, trigramWeight(parts));
  }
  return terms;
}

export async function prepareReading({ db }: Shop, text: string): Promise<Reading> {
  const phrases = phrasesOf(text).map((phrase) => ({
    text: phrase,
    syllables: [...phrase].map(syllableOf),
    inWord: wordsOf(phrase).flatMap((word) => [...word].map(() => word.length > 1)),
  }));
  const codes = codesOf(text);
  const { count, lastId } = await indexSize(db);
  const rarityAt = (frequency: number): number =>
    Math.log(1 + (Math.max(0, count - frequency) + 0.5) / (frequency + 0.5));
  const rarities = new Map<string, number>();
  const rough = new Float32Array(lastId + 1);
  const add = (ids: number[], score: number): void => {
    for (const id of ids) rough[id] = (rough[id] ?? 0) + score;
  };
  let total = 0;
  for (const [term, weight] of weightedTerms(phrases, codes)) {
    const ids = await readPostings(db, term);
    const rarity = rarityAt(ids.length);
    rarities.set(term, rarity);
    add(
      ids,
      weight * (term.startsWith(TERM.category) ? (rarities.get(TERM.unit + term.slice(1)) ?? 0) : rarity),
    );
    if (!term.startsWith(TERM.unit)) continue;
    total += rarity;
    if (ids.length < ENOUGH_NAMED)
      add(await readPostings(db, TERM.description + term.slice(1)), WEIGHT.description * rarity);
  }
  const mostRarity = rarityAt(0);
  return { phrases, codes, rarity: (term) => rarities.get(term) ?? mostRarity, mostRarity, total, rough };
}
