// A product's record as short passages, and which of them answer a question.
import type { Segmenter } from "@/db/connection/database";
import type { Product } from "@/db/schema/shop/records";
import { normalize } from "@/db/shop/search/normalize";
import { SHORT_VALUE } from "@/db/shop/search/terms";
import { splitHeader } from "@/db/shop/search/traits";
import { quantityOf, UNIT } from "@/db/shop/search/units";
import { aspectsIn } from "../language/aspects";
import { withoutFunctionWords } from "../language/words";

export interface Passage {
  /** The attribute, then any heading inside it. Empty for plain description. */
  heading: string;
  text: string;
  /** It is one short attribute, whole. */
  whole: boolean;
}

export interface Answer extends Passage {
  score: number;
  /** The share of the question that it speaks of, from 0 to 1. */
  coverage: number;
  /** It is on the very aspect asked about, or its heading has a word of the question. */
  pointed: boolean;
}

/** The coverage from which a line of the record goes before the shop's general word. */
export const MOSTLY = 0.5;

/** A price in a description may no longer be true. */
export const QUOTES_A_PRICE = /(?:[售原现销导手]价|价格)\D{0,4}\d(?![\d.]{0,4} ?%)/;

const LONGEST_TEXT = 20_000;
const WEIGHT = {
  aspect: 2,
  unit: 1.2,
  pair: 1,
  character: 0.3,
  code: 3,
  heading: 1.5,
  figure: 1.3,
  whole: 1.2,
};
const FIGURE = new RegExp(`\\d\\s?(${UNIT})`, "g");
const ASKS_FIGURE = /多[少大久长重高宽厚]|几|[要收加]钱|收费|费用/;

/** An attribute as it is read out, with the header's unit after the value: 重量（g） and 165 give 重量 and 165g. */
export function attributeText(header: string, value: string): [name: string, value: string] {
  const { name, unit } = splitHeader(header);
  // Some exports spell a line break as \n.
  const text = value.replaceAll("|", "、").replace(/(?<=\P{ASCII})\\n/gu, "\n");
  return unit && /^[\d.]+$/.test(text) ? [name, text + unit] : [header, text];
}

function sentencesOf(name: string, prose: string): Passage[] {
  let inner = "";
  return prose
    .slice(0, LONGEST_TEXT)
    .split(/(【[^】\n]{1,12}】)|(?<=[。！？；\n])/)
    .flatMap((piece = "") => {
      if (/^【.*】$/.test(piece)) inner = piece.slice(1, -1);
      const text = piece.replace(/^【.*】$|^[\s；：-]*(?:\d{1,2}[.、](?!\d))?/, "").trim();
      return text[1] ? { heading: [name, inner].filter(Boolean).join(" · "), text, whole: false } : [];
    });
}

/** Short attributes first, then the description and the long ones sentence by sentence. */
export function passagesOf({ attributes, brand, description }: Product): Passage[] {
  const stated = Object.entries({ ...(brand && { 品牌: brand }), ...attributes }).map((each) =>
    attributeText(...each),
  );
  const isShort = ([, value]: [string, string]): boolean => value.length <= SHORT_VALUE;
  return [
    ...stated.filter(isShort).map(([heading, text]) => ({ heading, text, whole: true })),
    ...sentencesOf("", description ?? ""),
    ...stated.filter((each) => !isShort(each)).flatMap(([name, value]) => sentencesOf(name, value)),
  ];
}

/** The things that a question asks about, each with the ways in which a record may say it. */
function cuesOf(segmenter: Segmenter, question: string): { holds(text: string): boolean; weight: number }[] {
  const named = aspectsIn(question).filter(({ name }) => name !== "价格" && name !== "库存");
  const rest = named
    .flatMap(({ words }) => words)
    .reduce((text, word) => text.replaceAll(word, " "), question);
  const phrases = withoutFunctionWords(segmenter, rest.replace("多大", " ")).match(/\p{Script=Han}+/gu) ?? [];
  const pairs = phrases.flatMap((phrase) => [...phrase].slice(1).map((_, at) => phrase.slice(at, at + 2)));
  // 多大 asks about the size only when it is said of nothing else.
  const aspects = !named[0] && !pairs[0] && question.includes("多大") ? aspectsIn("尺寸 容量") : named;
  const isNoun = (word: string): boolean => /^n/.test(segmenter.tag(word)[0]?.tag ?? "");
  const each = (forms: Iterable<string>, weight: number) =>
    [...new Set(forms)].map((form) => ({ holds: (text: string) => text.includes(form), weight }));
  return [
    ...aspects.map(({ words }) => ({
      holds: (text: string) => words.some((word) => text.includes(word)),
      weight: WEIGHT.aspect,
    })),
    // Whatever its words, a line with a figure in the right unit may be the answer.
    ...aspects.flatMap(({ units }) =>
      units[0]
        ? {
            holds: (text: string) =>
              [...text.matchAll(FIGURE)].some(([, unit]) => units.includes(quantityOf(1, unit).unit)),
            weight: WEIGHT.unit,
          }
        : [],
    ),
    // A word of one character counts as a pair does, and so does the unit in 几岁.
    ...each(
      [
        ...pairs,
        ...phrases.filter((phrase) => !phrase[1] && isNoun(phrase)),
        ...(rest.match(/(?<=几|多少个?)[^个钱款种\s,?]/g) ?? []),
      ],
      WEIGHT.pair,
    ),
    ...each(phrases.join(""), WEIGHT.character),
    ...each(rest.match(/[a-z][a-z\d]+/g) ?? [], WEIGHT.code),
  ];
}

/** The passages that bear on a normalized question, best first. */
export function answersIn(segmenter: Segmenter, product: Product, question: string): Answer[] {
  const passages = passagesOf(product).map((passage) => ({
    passage,
    heading: normalize(passage.heading),
    text: normalize(passage.text),
  }));
  const cues = cuesOf(segmenter, question.slice(0, 100).replace("多长时间", "多久")).map(
    ({ holds, weight }) => {
      const holders = passages.filter(({ text }) => holds(text)).length;
      return { holds, weight, rarity: Math.log(1.5 + passages.length / (holders + 1)) };
    },
  );
  const asked = cues.reduce((sum, { weight }) => sum + weight, 0);
  return passages
    .flatMap(({ passage, heading, text }) => {
      const met = cues.filter(({ holds }) => holds(heading) || holds(text));
      if (!met.some(({ weight }) => weight >= WEIGHT.pair)) return [];
      const found = met.reduce((sum, { holds, weight, rarity }) => {
        const where = holds(heading) ? (holds(text) || passage.whole ? WEIGHT.heading : 0.8) : 1;
        return sum + weight * rarity * where;
      }, 0);
      const figure = ASKS_FIGURE.test(question) && /\d/.test(text) ? WEIGHT.figure : 1;
      const coverage = met.reduce((sum, { weight }) => sum + weight, 0) / asked;
      const pointed = met.some(
        ({ weight, holds }) =>
          weight > WEIGHT.pair || (weight === WEIGHT.pair && passage.whole && holds(heading)),
      );
      return { ...passage, coverage, pointed, score: found * figure * (passage.whole ? WEIGHT.whole : 1) };
    })
    .sort((a, b) => b.score - a.score);
}
