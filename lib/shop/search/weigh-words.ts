import { indexSize, postingsReader } from "@/db/shop/search/postings";
import {
  codesOf,
  pairsOf,
  phrasesOf,
  soundTerms,
  syllableOf,
  TERM,
  trigramsOf,
} from "@/db/shop/search/terms";
import type { Shop } from "../shop";

/** What each kind of evidence is worth beside a character or a word in the product's name. */
export const WEIGHT = {
  bigram: 0.05,
  sound: 0.15,
  /** In the rough score a sound also stands in for the characters that a slip has lost. */
  roughSound: 0.35,
  pair: 0.5,
  trigrams: 0.7,
  attribute: 0.7,
  description: 0.3,
};
/** With this many products named by a word, those that only mention it are not looked for. */
const ENOUGH_NAMED = 100;

/** A query's words, with what the catalogue knows of them. */
export interface WeighedWords {
  phrases: {
    text: string;
    /** For each character, whether it lies in a dictionary word, and so is unlikely to be a slip. */
    inWord: boolean[];
    rarities: number[];
    /** Each two neighbouring syllables, spaced as in `soundOf`. */
    pairs: { sound: string; rarity: number }[];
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

/** A term counts by its own rarity or, where that is greater, by that of the `characters` it stands for. */
type Terms = Map<string, { weight: number; characters?: string[] }>;

function weightedTerms(phrases: { text: string; syllables: string[] }[], codes: string[][]): Terms {
  const terms: Terms = new Map();
  for (const { text, syllables } of phrases) {
    for (const character of text) terms.set(TERM.unit + character, { weight: 1 });
    soundTerms(syllables).forEach((term, at) => {
      terms.set(term, { weight: WEIGHT.roughSound, characters: [...text.slice(at, at + 2)] });
    });
  }
  for (const parts of codes) {
    for (const part of parts) terms.set(TERM.unit + part, { weight: 1 });
    for (const pair of pairsOf(parts)) terms.set(TERM.pair + pair, { weight: WEIGHT.pair });
    for (const trigram of trigramsOf(parts.join("")))
      terms.set(TERM.trigram + trigram, { weight: trigramWeight(parts) });
  }
  return terms;
}

export async function weighWords({ db }: Shop, text: string): Promise<WeighedWords> {
  const phrases = phrasesOf(text).map((phrase) => ({
    text: phrase,
    syllables: [...phrase].map(syllableOf),
    inWord: db.segmenter.tag(phrase).flatMap(({ word }) => [...word].map(() => word.length > 1)),
  }));
  const codes = codesOf(text);
  const { count, lastId } = await indexSize(db);
  const rarityAt = (frequency: number): number =>
    Math.log(1 + (Math.max(0, count - frequency) + 0.5) / (frequency + 0.5));
  const rarities = new Map<string, number>();
  const rough = new Float32Array(lastId + 1);
  const add = (ids: readonly number[], score: number): void => {
    for (const id of ids) rough[id] = (rough[id] ?? 0) + score;
  };
  const postingsOf = await postingsReader(db);
  let total = 0;
  for (const [term, { weight, characters = [] }] of weightedTerms(phrases, codes)) {
    const ids = postingsOf(term);
    const rarity = rarityAt(ids.length);
    rarities.set(term, rarity);
    add(ids, weight * Math.max(rarity, ...characters.map((unit) => rarities.get(TERM.unit + unit) ?? 0)));
    if (!term.startsWith(TERM.unit)) continue;
    total += rarity;
    if (ids.length < ENOUGH_NAMED)
      add(postingsOf(TERM.description + term.slice(1)), WEIGHT.description * rarity);
  }
  const mostRarity = rarityAt(0);
  const rarity = (term: string): number => rarities.get(term) ?? mostRarity;
  const weighed = phrases.map((phrase) => ({
    ...phrase,
    rarities: Array.from(phrase.text, (character) => rarity(TERM.unit + character)),
    pairs: soundTerms(phrase.syllables).map((term, at) => ({
      sound: ` ${phrase.syllables.slice(at, at + 2).join(" ")} `,
      rarity: rarity(term),
    })),
  }));
  return { phrases: weighed, codes, rarity, mostRarity, total, rough };
}
