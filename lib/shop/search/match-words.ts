import { LRUCache } from "lru-cache";
import { findProductsByIds } from "@/db/product-lookups";
import { TERM } from "@/db/search/terms";
import { normalize } from "../language/normalize";
import type { Product, Shop } from "../types";
import { type Judgement, judge } from "./judge";
import { prepareReading, type Reading } from "./reading";
import { LONGEST_QUERY, readingsOf } from "./readings";

export interface Match extends Judgement {
  product: Product & { id: number };
}

/** What the catalogue has for some words, before any condition applies. */
export interface WordMatches {
  /** Ids of products that may match, likeliest first. */
  ids: number[];
  /** How many of them are close enough to the likeliest for a strict search. */
  closeCount: number;
  /** The first of them, judged. The best of these set the bar for all the rest. */
  leaders: Match[];
  bestCoverage: number;
  judge(ids: number[]): Promise<Match[]>;
  /** `strict` is for a search with conditions, where a lesser match must not stand in for what was asked. */
  accepts(match: Match, strict: boolean): boolean;
}

export const POOL = 100;
/** Shares of the best rough score, of the query, and of the best coverage. */
const ROUGH_FLOOR = { usual: 0.3, strict: 0.5 };
const COVERAGE_FLOOR = 0.33;
const FOREIGN_FLOOR = 0.75;
const NEAR_BEST = { usual: 0.5, afterFullMatch: 0.65, strict: 0.85 };

function likelyIds(readings: Reading[]): Pick<WordMatches, "ids" | "closeCount"> {
  const scores = new Float32Array(Math.max(...readings.map(({ rough }) => rough.length)));
  let best = 0;
  for (const { rough, total } of readings) {
    for (let id = 0; id < rough.length; id++) {
      const score = (rough[id] ?? 0) / total;
      if (score > (scores[id] ?? 0)) scores[id] = score;
      if (score > best) best = score;
    }
  }
  // Rank and id packed into one number sort natively, many times faster than with a comparator.
  const packed: number[] = [];
  let closeCount = 0;
  for (let id = 0; id < scores.length; id++) {
    const score = scores[id] ?? 0;
    if (score > best * ROUGH_FLOOR.usual) packed.push(Math.round((1.01 - score / best) * 1e4) * 2 ** 32 + id);
    if (score > best * ROUGH_FLOOR.strict) closeCount++;
  }
  return { ids: Array.from(Float64Array.from(packed).sort(), (entry) => entry % 2 ** 32), closeCount };
}

/** Whether the thing asked for, or much of its description, is written in characters that no product's name has. */
function isForeign({ phrases, codes, rarity, mostRarity }: Reading): boolean {
  const unknown = phrases.flatMap(({ rarities }) => rarities.map((one) => one === mostRarity));
  // In SD卡 the one character says little without the letters.
  if (unknown.length === 1 && codes.flat().some((part) => rarity(TERM.unit + part) === mostRarity))
    return true;
  return (
    (unknown.length <= 5 && unknown.at(-1) === true) || unknown.filter(Boolean).length > unknown.length * 0.4
  );
}

/** A word that names nothing, and that descriptions across the shop use in passing, as an accessory's do 镜头. */
function isBackground(anchored: Match[]): boolean {
  const categories = new Set(anchored.map(({ product }) => product.category));
  return categories.size > 2 && anchored.every(({ anchor }) => anchor === "description");
}

async function matchAnew(shop: Shop, words: string): Promise<WordMatches | null> {
  const prepared = await Promise.all(
    (await readingsOf(shop, words)).map((text) => prepareReading(shop, text)),
  );
  const readings = prepared.filter(({ total }) => total > 0);
  if (readings.length === 0) return null;
  const judgeOne = (product: Match["product"]): Match => {
    const judgements = readings.map((reading) => judge(reading, product));
    const worth = ({ anchor, coverage }: Judgement): number => (anchor ? 1 : 0) + coverage;
    const best = judgements.reduce((a, b) => (worth(b) > worth(a) ? b : a));
    return { ...best, product, score: Math.max(...judgements.map(({ score }) => score)) };
  };
  const judged = new Map<number, Match>();
  const judgeAll = async (batch: number[]): Promise<Match[]> => {
    const unread = batch.filter((id) => !judged.has(id));
    for (const product of await findProductsByIds(shop.db, unread)) judged.set(product.id, judgeOne(product));
    return batch.flatMap((id) => judged.get(id) ?? []);
  };
  const { ids, closeCount } = likelyIds(readings);
  const leaders = await judgeAll(ids.slice(0, POOL));
  const anchored = leaders.filter(({ anchor }) => anchor);
  const bestOf = (matches: Match[]): number => Math.max(0, ...matches.map(({ coverage }) => coverage));
  const bestCoverage = bestOf(anchored);
  const bestOfKind = bestOf(anchored.filter(({ ofKind }) => ofKind));
  // The kind decides unless something of another kind has clearly more of the words (假电池 is no 电池).
  const byKind = bestOfKind > 0 && bestOfKind >= bestCoverage * NEAR_BEST.strict;
  const floor =
    readings.every(isForeign) && !anchored.some(({ wholly }) => wholly) ? FOREIGN_FLOOR : COVERAGE_FLOOR;
  if (!byKind && (bestCoverage < floor || isBackground(anchored))) return null;

  const accepts = ({ coverage, anchor, ofKind, otherKind }: Match, strict: boolean): boolean => {
    if (byKind && !ofKind) return !strict && !otherKind && coverage >= bestOfKind;
    const best = byKind ? bestOfKind : bestCoverage;
    if (strict) return anchor !== null && coverage >= best * NEAR_BEST.strict;
    if (best > 0.99) return anchor !== null && coverage >= NEAR_BEST.afterFullMatch;
    // Where no product has all of the words, one with most of their characters is as good a guess as any.
    return anchor
      ? coverage >= best * NEAR_BEST.usual
      : coverage >= Math.max(COVERAGE_FLOOR, best * NEAR_BEST.usual);
  };
  return { ids, closeCount, leaders, bestCoverage, judge: judgeAll, accepts };
}

/** Null when the shop has nothing that these words describe. */
export async function matchWords(shop: Shop, words: string): Promise<WordMatches | null> {
  // Reading a sentence and then searching for it ask about the same words several times in a row.
  const latest = await shop.db.cached(
    "word-matches",
    async () => new LRUCache<string, { matches: WordMatches | null }>({ max: 4 }),
  );
  const known = latest.get(words) ?? { matches: await matchAnew(shop, words) };
  latest.set(words, known);
  return known.matches;
}

/** The products that share the most with a text, whether or not it describes them. */
export async function likelyProducts(shop: Shop, text: string): Promise<Product[]> {
  const reading = await prepareReading(shop, normalize(text).slice(0, LONGEST_QUERY * 2));
  return findProductsByIds(shop.db, likelyIds([reading]).ids.slice(0, POOL / 2));
}
