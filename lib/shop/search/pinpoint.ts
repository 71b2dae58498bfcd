// Which one product some words mean. A search ranks; an order needs to know when the first is not clearly it.

import type { Product } from "@/db/schema/shop/records";
import { compact, normalize } from "@/db/shop/search/normalize";
import { traitsOf } from "@/db/shop/search/traits";
import { withoutFunctionWords } from "../language/words";
import type { Shop } from "../shop";
import { findMatches } from "./find-matches";
import { inShopWords } from "./shop-words";
import { styleOf } from "./spread";

const CANDIDATES = 12;
const MOST_QUERIES = 8;
const WEIGHTS = { code: 2, number: 1, pair: 1, shortened: 0.7, category: 0.5, character: 0.3 };
/** The least score of a product that is at hand, of any other, and of one whose kind is not named. */
const LEAST = { known: 0.3, other: 1.3, unnamed: 2 };

/** What of the words a title could have: codes, figures with their units, pairs of characters, and characters. */
function piecesOf({ db }: Shop, text: string): [piece: string, weight: number][] {
  const content = withoutFunctionWords(db.segmenter, text).replace(
    /[买拿拍来订给整换改算用带配搭加减个的子点]/g,
    " ",
  );
  const codes = [...text.matchAll(/[a-z\d]+(?:[.-][a-z\d]+)*(\p{Script=Han})?/gu)].flatMap(
    ([all, unit = ""]): [string, number][] => {
      const code = all.slice(0, all.length - unit.length);
      if (/[a-z]/.test(code)) return code[1] ? [[code, WEIGHTS.code]] : [];
      return [
        [code, code[2] ? WEIGHTS.code : WEIGHTS.number],
        ...(unit ? [[all, WEIGHTS.pair] as [string, number]] : []),
      ];
    },
  );
  const pairs = [...text.matchAll(/(?=(\p{Script=Han}{2}))/gu)].flatMap(([, pair = ""]) =>
    [...pair].some((one) => content.includes(one)) ? pair : [],
  );
  const characters = content.match(/\p{Script=Han}/gu) ?? [];
  return [
    ...codes,
    ...[...new Set(pairs)].map((pair): [string, number] => [pair, WEIGHTS.pair]),
    ...[...new Set(characters)].map((one): [string, number] => [one, WEIGHTS.character]),
  ];
}

function scoreOf({ title, variant, category }: Product, pieces: [string, number][], words: string): number {
  const name = normalize(`${title} ${variant ?? ""}`);
  const numbers = name.match(/\d+(?:\.\d+)?/g) ?? ([] as string[]);
  const joined = compact(name);
  const has = (piece: string): boolean =>
    /^[\d.]+$/.test(piece) ? numbers.includes(piece) : joined.includes(compact(piece));
  const found = pieces.filter(([piece]) => has(piece));
  const shelved = category && words.includes(normalize(category)) ? WEIGHTS.category : 0;
  // People shorten a name by leaving out its middle: 双充 for 双槽充电器.
  const isShortened = ([first = "", second = ""]: string): boolean =>
    joined
      .split(first)
      .slice(1)
      .some((after) => after[1] === second);
  const shortened = pieces.filter(
    (each) => /^\P{ASCII}{2}$/u.test(each[0]) && !found.includes(each) && isShortened(each[0]),
  );
  // A number alone names nothing.
  return found.some(([piece]) => /[^\d.]/.test(piece))
    ? found.reduce((sum, [, weight]) => sum + weight, shelved + shortened.length * WEIGHTS.shortened)
    : 0;
}

/** Words that only happen to be in a title, and say nothing of what the thing is, do not name it. */
function saysWhat({ db }: Shop, product: Product, pieces: [string, number][], score: number): boolean {
  const kind = normalize(
    `${traitsOf(db.segmenter, product).kind ?? product.title}${product.category ?? ""}${product.variant ?? ""}`,
  );
  const endings = normalize(product.title).match(/\p{Script=Han}{2}(?!\p{Script=Han})/gu) ?? ([] as string[]);
  return score >= LEAST.unnamed || pieces.some(([piece]) => kind.includes(piece) || endings.includes(piece));
}

/**
 * `best` is the product whose title has most of the words. Where several have as much, one that is `known` to the
 * conversation wins; otherwise they are `rivals`. With neither, the words name no goods. `broad` are words
 * for kinds of which the shop has several: the one title that happens to have such a word is no more meant than the others.
 */
export async function pinpoint(
  shop: Shop,
  words: string,
  known: Product[],
  { device, broad }: { device?: string; broad: string[] },
): Promise<{ best?: Product; rivals: Product[] }> {
  const text = await inShopWords(shop, words);
  const pieces = piecesOf(shop, `${words} ${text === words ? "" : text}`);
  if (!pieces[0]) return { rivals: [] };
  // The dictionary may cut a name wrongly, so its pairs of characters are looked for too.
  const tagged = shop.db.segmenter.tag(text).map(({ word }) => word.trim());
  const queries = new Set([text, ...tagged, ...pieces.map(([piece]) => piece)].filter((word) => word[1]));
  const found: Product[] = [];
  for (const query of [...queries].slice(0, MOST_QUERIES))
    found.push(...(await findMatches(shop, { text: query, device }, CANDIDATES)).slice(0, CANDIDATES * 3));

  const scored = [...known, ...found]
    .map((product) => ({ product, isKnown: known.includes(product), score: scoreOf(product, pieces, text) }))
    .filter(({ isKnown, score }) => score >= LEAST[isKnown ? "known" : "other"] - 0.01)
    .filter(
      ({ product, isKnown, score }) =>
        (isKnown && score >= WEIGHTS.pair) || saysWhat(shop, product, pieces, score),
    );
  const top = Math.max(...scored.map(({ score }) => score));
  const near = scored.find(({ isKnown, score }) => isKnown && score >= top - WEIGHTS.character - 0.01);
  const leaders = scored.filter(({ score }) => score >= top - 0.01);
  const styles = new Map(leaders.toReversed().map(({ product }) => [styleOf(product), product]));
  const [first] = leaders;
  if (first?.isKnown || near) return { best: (first?.isKnown ? first : near)?.product, rivals: [] };
  const particular = pieces.filter(([piece]) => !broad.some((word) => word.includes(piece)));
  const isSingled = first && styles.size === 1 && scoreOf(first.product, particular, "") > 0;
  return isSingled ? { best: first.product, rivals: [] } : { rivals: [...styles.values()] };
}
