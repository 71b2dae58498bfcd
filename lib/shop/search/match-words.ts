// Loose matching: characters, sounds and pieces of model numbers. It ranks every search, and finds what comes nearest.
import { LRUCache } from "lru-cache";
import { findProductsByIds, type Listed } from "@/db/shop/product-lookups";
import { normalize } from "@/db/shop/search/normalize";
import { TERM } from "@/db/shop/search/terms";
import type { Shop } from "../shop";
import { type Judgement, judge } from "./judge";
import { inShopWords } from "./shop-words";
import { type WeighedWords, weighWords } from "./weigh-words";

export const POOL = 100;
const LONGEST_QUERY = 80;
/** Shares of the best rough score, of the query, and of the best coverage. */
const ROUGH_FLOOR = 0.3;
const COVERAGE_FLOOR = 0.33;
const FOREIGN_FLOOR = 0.75;
const NEAR_BEST = { usual: 0.5, afterFullMatch: 0.65 };

export interface WordMatcher {
  /** These ids or, given null, all that may match, likeliest first by the index alone. */
  inOrder(ids: readonly number[] | null): number[];
  judge(product: Listed): Judgement;
  /** Whether the thing asked for, or much of its description, is written in characters that no product's name has. */
  foreign: boolean;
}

function isForeign({ phrases, codes, rarity, mostRarity }: WeighedWords): boolean {
  const unknown = phrases.flatMap(({ rarities }) => rarities.map((one) => one === mostRarity));
  // Beside letters, one character says little without them.
  if (unknown.length === 1 && codes.flat().some((part) => rarity(TERM.unit + part) === mostRarity))
    return true;
  return (
    (unknown.length <= 5 && unknown.at(-1) === true) || unknown.filter(Boolean).length > unknown.length * 0.4
  );
}

// These three loops run over a whole catalogue. Apart from the asynchronous code, V8 compiles them far better.

/** Raises each score to the product's share of this query, and gives the highest share. */
function raiseScores(scores: Float32Array, { rough, total }: WeighedWords): number {
  let best = 0;
  for (let id = 0; id < rough.length; id++) {
    const score = (rough[id] as number) / total;
    if (score > (scores[id] as number)) scores[id] = score;
    if (score > best) best = score;
  }
  return best;
}

function idsAbove(scores: Float32Array, floor: number): number[] {
  const ids: number[] = [];
  for (let id = 0; id < scores.length; id++) if ((scores[id] as number) > floor) ids.push(id);
  return ids;
}

/** Rank and id packed into one number sort natively, many times faster than with a comparator. */
function sortByScore(ids: readonly number[], scores: Float32Array, best: number): number[] {
  const packed = new Float64Array(ids.length);
  ids.forEach((id, at) => {
    packed[at] = Math.round((1.01 - (scores[id] ?? 0) / best) * 1e4) * 2 ** 32 + id;
  });
  packed.sort();
  return ids.map((_, at) => (packed[at] as number) >>> 0);
}

async function matchAnew(shop: Shop, words: string): Promise<WordMatcher | null> {
  const typed = normalize(words).trim().slice(0, LONGEST_QUERY);
  const texts = [...new Set([typed, await inShopWords(shop, typed)])];
  const queries = (await Promise.all(texts.map((text) => weighWords(shop, text)))).filter(
    ({ total }) => total,
  );
  if (!queries[0]) return null;
  const scores = new Float32Array(queries[0].rough.length);
  const best = Math.max(...queries.map((query) => raiseScores(scores, query)));
  const byScore = (ids: readonly number[]): number[] => sortByScore(ids, scores, best || 1);
  let all: number[] | undefined;
  const judged = new Map<number, Judgement>();
  return {
    foreign: queries.every(isForeign),
    inOrder(ids) {
      if (ids) return byScore(ids);
      all ??= byScore(idsAbove(scores, best * ROUGH_FLOOR));
      return all;
    },
    judge(product) {
      const known = judged.get(product.id);
      if (known) return known;
      const each = queries.map((query) => judge(query, product));
      const worth = ({ anchor, coverage }: Judgement): number => (anchor ? 1 : 0) + coverage;
      const fullest = each.reduce((a, b) => (worth(b) > worth(a) ? b : a));
      const judgement = { ...fullest, score: Math.max(...each.map(({ score }) => score)) };
      judged.set(product.id, judgement);
      return judgement;
    },
  };
}

/** Null for a text with nothing to search for. */
export async function matchWords(shop: Shop, words: string): Promise<WordMatcher | null> {
  // Looking for what comes nearest asks about the same words several times in a row.
  const latest = await shop.db.cached(
    "word-matches",
    async () => new LRUCache<string, { matcher: WordMatcher | null }>({ max: 4 }),
  );
  const known = latest.get(words) ?? { matcher: await matchAnew(shop, words) };
  latest.set(words, known);
  return known.matcher;
}

/** The products that may match loosely, and the test that they must pass, which the best of them set. */
export async function looseMatches(
  shop: Shop,
  matcher: WordMatcher,
): Promise<{ ids: number[]; accepts(product: Listed): boolean }> {
  const ids = matcher.inOrder(null);
  const leaders = (await findProductsByIds(shop.db, ids.slice(0, POOL))).filter(
    (each) => matcher.judge(each).anchor,
  );
  const anchored = leaders.map(matcher.judge);
  const best = Math.max(0, ...anchored.map(({ coverage }) => coverage));
  const floor = matcher.foreign && !anchored.some(({ wholly }) => wholly) ? FOREIGN_FLOOR : COVERAGE_FLOOR;
  // A word that names nothing, and that descriptions across the shop use in passing.
  const background =
    new Set(leaders.map(({ category }) => category)).size > 2 &&
    anchored.every(({ anchor }) => anchor === "description");
  return {
    ids: best < floor || background ? [] : ids,
    accepts(product) {
      const { coverage, anchor } = matcher.judge(product);
      if (best > 0.99) return anchor !== null && coverage >= NEAR_BEST.afterFullMatch;
      // Where no product has all of the words, one with most of their characters is as good a guess as any.
      return coverage >= Math.max(anchor ? 0 : COVERAGE_FLOOR, best * NEAR_BEST.usual);
    },
  };
}
