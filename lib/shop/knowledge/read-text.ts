// A question or a passage, as the things by which the two are compared.
import { LRUCache } from "lru-cache";
import type { Segmenter } from "@/db/connection/database";
import { keyOfText } from "@/db/shop/search/gloss";
import { compact, normalize } from "@/db/shop/search/normalize";
import { phrasesOf } from "@/db/shop/search/terms";
import { asksAnything, withoutFunctionWords } from "../language/words";
import { glossesOfPassage, type Passage, passagesIn } from "./passages";
import regions from "./places.json" with { type: "json" };
import { type Topic, topicsIn } from "./topics";

export interface Text {
  plain: string;
  /** Its words, without the function words. */
  content: string[];
  /** Pairs of characters and Latin words, outside the function words. */
  words: Set<string>;
  topics: Topic[];
  /** The regions that shipping rules single out, by any of their names or cities. */
  places: string[];
  /** Model numbers and fault codes, without hyphens or leading zeros. */
  codes: string[];
}

export interface ReadPassage extends Passage {
  title: Text;
  /** The title and the section together. */
  heading: Text;
  /** The innermost heading alone. */
  own: Text;
  body: Text;
  /** Its innermost heading is a question. */
  asks: boolean;
  /** Its title as a question. */
  key: string;
  /** Of its vectors. */
  keys: number[];
}

const REGIONS = Object.entries(regions).map(([region, names]) => ({ region, names: names.split(" ") }));

export function readText(segmenter: Segmenter, written: string): Text {
  const plain = normalize(written);
  const content = withoutFunctionWords(segmenter, plain);
  const pairs = phrasesOf(content).flatMap((phrase) =>
    [...phrase].slice(1).map((_, at) => phrase.slice(at, at + 2)),
  );
  const codes = plain.match(/(?<![a-z\d])[a-z]{1,5}(?:-[a-z]{0,3})?\d[a-z\d]{0,12}/g) ?? [];
  return {
    plain,
    content: segmenter.tag(content).flatMap(({ word }) => (/[\p{L}\d]/u.test(word) ? word : [])),
    words: new Set([...pairs, ...(content.match(/[a-z]{3,}/g) ?? [])]),
    topics: topicsIn(plain),
    places: REGIONS.flatMap(({ region, names }) =>
      names.some((name) => plain.includes(name)) ? region : [],
    ),
    codes: codes.map((code) => code.replace("-", "").replace(/(?<=[a-z])0+(?=\d)/, "")),
  };
}

/** Two askings of one question are the same in this form. */
export const questionKey = (text: string): string =>
  compact(text).replace(/^(?:请问|你好|您好|亲){1,3}(?=..)|(?<=..)[吗么嘛呢啊呀哈吧不亲]{1,3}$/g, "");

// A memo of a pure function. It outlives changes to the shop's data, which seldom touch these texts.
const read = new LRUCache<string, ReadPassage[]>({
  maxSize: 1_000_000,
  sizeCalculation: (_, key) => key.length + 50,
});

export function readPassages(segmenter: Segmenter, name: string, content: string): ReadPassage[] {
  const known = read.get(`${name}\n${content}`);
  if (known) return known;
  const title = readText(segmenter, name);
  const key = questionKey(name);
  const passages = passagesIn(content).map((passage) => {
    const { section, text } = passage;
    const own = section ? readText(segmenter, section.split(" · ").at(-1) ?? "") : title;
    return {
      ...passage,
      title,
      heading: section ? readText(segmenter, `${name}\n${section}`) : title,
      own,
      asks: asksAnything(own.plain),
      body: readText(segmenter, text),
      key,
      keys: glossesOfPassage(name, passage).map(keyOfText),
    };
  });
  read.set(`${name}\n${content}`, passages);
  return passages;
}
