import { normalize } from "@/db/shop/search/normalize";
import { withoutFunctionWords } from "../language/words";
import type { Shop } from "../shop";

/**
 * The things that a text names by a part of their titles: those with a pair of characters that no other has, or by what they
 * end in, as 板子 names a 快装板.
 */
export function itemsNamed<Thing extends { title: string }>(
  { db }: Shop,
  things: Thing[],
  text: string,
): Thing[] {
  const said = withoutFunctionWords(db.segmenter, normalize(text));
  const titles = things.map(({ title }) => normalize(title));
  const holders = (piece: string): number[] =>
    titles.flatMap((title, at) => (title.includes(piece) ? at : []));
  const pieces = [
    ...normalize(text).matchAll(/(?=(\p{Script=Han}{2}))|[a-z\d-]{3,}|\d+\p{Script=Han}/gu),
  ].map(([word, pair]) => pair ?? word);
  const telling = pieces.filter((piece) => said.includes(piece[0] ?? "") || /^\w/.test(piece)).map(holders);
  const sole = new Set(telling.flatMap((found) => (found.length === 1 ? found : [])));
  // A title ends in what the thing is. Machines and the like have too little in common for their ending to say which.
  const ends = titles.map(
    (title) => title.match(/[^\P{Script=Han}机器色装子款](?= |$)/gu) ?? ([] as string[]),
  );
  const isMeant = (end: string): boolean => said.includes(end) && holders(end).length === 1;
  return things.filter((_, at) => sole.has(at) || ends[at]?.some(isMeant));
}
