// Which words of a title say what the product is. Chinese names a thing last, so a noun that another thing's name
// follows only says what that thing is for. A stuffed title runs on after the name, so the first name counts.

import type { Segmenter } from "@/db/connection/database";
import type { Product } from "../../schema/shop/records";
import { normalize } from "./normalize";
import NOT_THINGS from "./not-things.json" with { type: "json" };

/** Characters that end many nouns and no goods. */
export const ABSTRACT = new RegExp(`(?:[${Object.values(NOT_THINGS).join("")}]|神器|[配搭]档|(.)\\1)$`);
/** These may name a thing only where they close a phrase. */
const MATERIAL = /[布丝绒纱皮棉毛胶钢金石木]$|[有无]线$/;
/** Words for how goods are packed, which leave the naming to the word before them. */
const PACKING = /(?:套装|套餐|组合|礼盒装?|整箱|[两二三]件套|系列|款)$/;
/** What follows these in a phrase, or comes before the others, is what the product goes with or comes with. */
const GOVERNING = /^(?:(?:适用|适配|适合|兼容|搭配|赠送|优于)于?|[赠送带含配非免可])$/;
const GOVERNED = /^(?:[通专适]?用|搭[配档]|配件|伴侣|口?味)$/;
const CHUNK_FOR_OTHERS = /(?:(?<![家商两三民日自])用|搭[配档]|配件|伴侣|适配)$/;
/** Of the dictionary's nouns with a character, the share that must end in it: to name things surely, perhaps and at all. */
const SHARE = { thing: 0.4, noun: 0.29, ending: 0.07 };
/** Up to this many Chinese characters, a title is a name and not a list of keywords. */
const PLAIN_TITLE = 16;
/** In a list of keywords, a thing's name that ends within this many characters takes in the noun before it. */
const REACH = 4;
const LONGEST_TITLE = 120;
const LONGEST_KIND = 6;

type Word = ReturnType<Segmenter["tag"]>[number];

/** A word that nothing in the title turns into a description of something else. */
interface Standing {
  /** The phrase up to the word's end. */
  stretch: string;
  word: string;
  /** How surely it names a thing: not by its form, perhaps, or surely. */
  strength: 0 | 1 | 2;
  /** The dictionary has it as a common noun. */
  common: boolean;
  /** A noun follows it and ends the phrase. */
  leads: boolean;
}

/** Whether a word has the form of a thing's name. The dictionary's tag for a lone character says little. */
export const isThingLike = ({ endShare }: Segmenter, { word, tag }: Word, share = SHARE.thing): boolean =>
  !ABSTRACT.test(word) &&
  endShare(word.slice(-1)) >= share &&
  !(word[1] ? /^(?:[abdfmqrst]|ns)$/ : /^(?:[dfmrt]|ns)$/).test(tag);

/** A title's runs of Chinese, in the chunks that spaces and stops make of it, without its brand, brackets and terms of sale. */
function chunksOf({ title, brand }: Described): string[][] {
  const whole = normalize(title.slice(0, LONGEST_TITLE));
  const bare = (normalize(brand ?? "").match(/\p{Script=Han}{2,}/gu) ?? [])
    .reduce((rest, name) => rest.replace(name, " "), whole)
    .replace(
      /^(?:【[^】]*】\s?)?\p{Script=Han}{2,4} ?\([a-z ]+\)|【[^】]*】|\([^)]*\)|\[[^\]]*\]|包邮|\p{Script=Han}{0,2}补贴/gu,
      " ",
    )
    // A quantity follows a name, and so ends a chunk. The end of a model's number, as in L330W, is none.
    .replace(/(?<![a-z]\d{0,6})\d(?:k?g|m?l|[cm]m|[vw]|克|毫升|线)(?![a-z])/g, " ")
    .replace(/(?<=\d)(?:英寸|毫[升安米]|[升米克寸套人瓦只片支根斤罐包袋盒卷双格段岁瓶桶颗枚条])/g, "_");
  return (/\p{Script=Han}/u.test(bare) ? bare : whole)
    .split(/[^\p{L}\p{N}._*-]+/u)
    .map((chunk) => chunk.match(/(?:(?<![a-z\d])[a-z])?\p{Script=Han}+/gu) ?? [])
    .filter(({ length }) => length > 0);
}

/** The standing words of one run of Chinese. `closing`: the chunk has no more Chinese after it. */
function standingIn(segmenter: Segmenter, words: Word[], reach: number, closing: boolean): Standing[] {
  const whole = words.map(({ word }) => word).join("");
  const ends = closing ? [whole.length, whole.replace(PACKING, "").length] : [];
  let stretch = "";
  const nouns = words.map((each, at) => {
    stretch += each.word;
    // The dictionary lacks many names, and gives them in scraps.
    const word = each.word[1]
      ? each.word
      : stretch.slice(words[at - 1]?.word[1] || words[at - 2]?.word.length === 1 ? -3 : -2);
    const gendered = /^[男女]/.test(words[at + 1]?.word ?? "") && /^(?:n|zg)/.test(each.tag);
    const ending = ends.includes(stretch.length) && isThingLike(segmenter, each, SHARE.ending);
    const named = stretch.length > 1 && !ABSTRACT.test(stretch) && !PACKING.test(stretch);
    const sure =
      gendered ||
      (!MATERIAL.test(stretch) && isThingLike(segmenter, each, ending ? SHARE.noun : SHARE.thing));
    const possible = sure || ending || (!MATERIAL.test(stretch) && isThingLike(segmenter, each, SHARE.noun));
    const strength = !named || !possible ? 0 : sure && stretch[2] ? 2 : 1;
    const takes = named && (gendered || ending || sure) && !GOVERNED.test(words[at + 1]?.word ?? "");
    const leads =
      at === words.length - 2 && /^n[rs]?$/.test(words[at + 1]?.tag ?? "") && !PACKING.test(whole);
    return {
      stretch,
      word,
      strength,
      takes,
      closes: ending,
      gendered,
      leads,
      common: sure && each.tag === "n",
    } as const;
  });
  return nouns.filter(({ stretch, strength, gendered }, at) => {
    const taken = nouns.slice(at + 1).some(
      (later) =>
        later.takes &&
        // A doubtful word takes in a sure name only as the end of a compound.
        later.stretch.length - stretch.length <=
          (later.strength < strength ? 1 : later.closes ? reach : REACH) &&
        // A long phrase may give two names of one thing in a row.
        (later.stretch.at(-1) !== stretch.at(-1) || whole.length < LONGEST_KIND),
    );
    return gendered || !(taken || GOVERNED.test(words[at + 1]?.word ?? ""));
  });
}

function standingOf(segmenter: Segmenter, product: Described): Standing[] {
  const chunks = chunksOf(product);
  const plain = chunks.flat().join("").length <= PLAIN_TITLE;
  const reach = plain ? PLAIN_TITLE : REACH;
  const found: Standing[] = [];
  for (const phrases of plain ? chunks.map((chunk) => [chunk.join("")]) : chunks) {
    const isNamed = (): boolean => found.some(({ strength }) => strength > 0);
    if (isNamed() && CHUNK_FOR_OTHERS.test(phrases.join(""))) continue;
    for (const [at, phrase] of phrases.entries()) {
      const all = segmenter.tag(phrase);
      const turn = all.findIndex(
        ({ word }, place) =>
          GOVERNING.test(word) &&
          (place === 0
            ? at > 0 || found.length > 0
            : !!word[1] ||
              (/[配送赠]/.test(word) && place > 1) ||
              // In 终身免换甲 only scraps follow, and they are what one is spared.
              (word === "免" && all.slice(place).every((scrap) => !scrap.word[1])) ||
              /[器机]$/.test(all[place - 1]?.word ?? "")),
      );
      found.push(
        ...standingIn(segmenter, turn < 0 ? all : all.slice(0, turn), reach, at === phrases.length - 1),
      );
    }
  }
  // A colour's name is a noun too.
  const colours: string[] = normalize(product.variant ?? "").match(/\S+[色金银黑白蓝红粉灰]/g) ?? [];
  return found.filter(({ stretch }) => !colours.includes(stretch));
}

export function findKinds(
  segmenter: Segmenter,
  product: Described,
): { kinds: string[]; kind: string | null } {
  const nouns = standingOf(segmenter, product).filter(({ strength }) => strength > 0);
  const shelves = shelvesOf(product);
  const shelved = nouns.find(({ stretch }) => shelves.some((shelf) => stretch.endsWith(shelf)));
  const sure = shelved ?? nouns.find(({ strength }) => strength === 2);
  const main =
    sure ??
    nouns.findLast(({ common }) => common) ??
    nouns.toSorted((a, b) => b.stretch.length - a.stretch.length)[0];
  // Other names for the same thing end as it does, or come before it.
  const names = nouns.filter(
    (noun, at) =>
      !sure ||
      noun.word.at(-1) === sure.word.at(-1) ||
      (!shelved && at < nouns.indexOf(sure) && (noun.stretch[2] || noun.common)),
  );
  const kinds = [main ?? [], names].flat().map(({ stretch }) => stretch.slice(-LONGEST_KIND));
  return { kinds: [...new Set(kinds)], kind: main?.word ?? null };
}

/**
 * How a title uses a word, however the dictionary would cut it: as its first name for the product (2), as a later
 * one (1), or only for what it is for or comes with (0).
 */
export function standingOfWord(segmenter: Segmenter, product: Described, word: string): 0 | 1 | 2 {
  const tag: Segmenter["tag"] = (text) =>
    text.split(word).flatMap((part, at) => [...(at > 0 ? [{ word, tag: "n" }] : []), ...segmenter.tag(part)]);
  const endShare = (character: string): number =>
    word.endsWith(character) ? 1 : segmenter.endShare(character);
  const nouns = standingOf({ tag, endShare }, product);
  const at = nouns.findIndex(({ stretch }) => stretch.endsWith(word));
  if (at < 0 || nouns[at]?.leads) return 0;
  const isOther = ({ stretch, strength }: Standing): boolean =>
    strength === 2 && !word.endsWith(stretch.slice(-1));
  return nouns.slice(0, at).some(isOther) ? 1 : 2;
}

/**
 * What a category says that its products are: 服装 > 衬衫 gives both levels. Of a shared shelf, 甲与乙, a product
 * is the one whose last character its title has.
 */
export function shelvesOf({ category, title }: Described): string[] {
  return normalize(category ?? "")
    .split(/[/>,|]/)
    .flatMap((level) => {
      const shelves = level.trim().split(/(?<=..)[与和及、]/);
      const own = shelves.filter((shelf) => title.includes(shelf.slice(-1)));
      return own[0] ? own : shelves;
    })
    .filter(Boolean);
}

export type Described = Pick<
  Product,
  "title" | "category" | "brand" | "variant" | "attributes" | "description"
>;
