// An answer that the owner wrote for one question is wrong for another that merely looks like it.
import { compact } from "@/db/shop/search/normalize";
import { asksAnything } from "../language/words";
import type { Gist } from "../meaning/gist";
import type { ReadPassage, Text } from "./read-text";

/** A logistic regression's weights, fitted on model-written questions: the same in other words, and look-alikes. */
const WEIGHT = {
  base: -9,
  covered: 4.4,
  inHeading: 1.2,
  inAnswer: 1.2,
  swapped: -4,
  novel: -6.3,
  otherGoods: -1.2,
  otherFigure: -3.2,
  form: 1.2,
  asks: 1.1,
  shopping: -1.8,
  likeness: 0.6,
};
/** With no encoder, the likeness in deviations that goes with a heading's being covered not at all, and its rise to wholly. */
const USUAL_LIKENESS = { least: 1.3, rise: 3.4 };

/** Why, how much, how, and what. Any other question wants a yes or a no. */
const FORMS = [
  /为啥|为什么|[咋怎]么?回事|啥原因/,
  /多[少久大长重高宽厚]|几(?!乎)|时候/,
  /怎么|咋|如何|怎样/,
  /什么|啥|哪|谁/,
];
const formOf = (text: string): number => FORMS.findIndex((form) => form.test(text));

export const wantsYesOrNo = (text: string): boolean => asksAnything(text) && formOf(text) < 0;

const unitsOf = (text: string): Set<string> => new Set(text.match(/[a-z]+|\d+|\p{Script=Han}/gu));

function pairsOf(text: string): Set<string> {
  const bare = compact(text);
  return new Set(Array.from(bare.slice(1), (_, at) => bare.slice(at, at + 2)));
}

const countIn = (some: Set<string>, others: Set<string>): number =>
  [...some].filter((one) => others.has(one)).length;

const shareIn = (some: Set<string>, others: Set<string>): number =>
  some.size > 0 ? countIn(some, others) / some.size : 1;

const hasWordOutside = ({ content }: Text, units: Set<string>): boolean =>
  content.some((word) => countIn(unitsOf(word), units) === 0);

/** A number, or a model's letters. */
const hasFigureOutside = (some: Set<string>, others: Set<string>): boolean =>
  [...some].some((unit) => /\w/.test(unit) && !others.has(unit));

/**
 * Gives the function for the log-odds that a passage's heading asks what `asked` does. `atHand` is the title of the
 * product at hand, which a question need not repeat, and `likeness` the encoder's, if there is one.
 */
export function samenessTo(
  asked: Text,
  gist: Gist,
  { isGoods, atHand }: { isGoods(word: string): boolean; atHand: string },
): (passage: ReadPassage, likeness?: number) => number {
  const goods = asked.content.filter(isGoods);
  const said = unitsOf(`${asked.plain} ${atHand}`);
  const typed = unitsOf(asked.plain);
  const content = unitsOf(asked.content.join(" "));
  const telling = unitsOf(
    asked.content.filter((word) => !goods.includes(word) && !/\w/.test(word)).join(" "),
  );
  const pairs = pairsOf(asked.plain);
  const form = formOf(asked.plain);
  const ofQuestion =
    WEIGHT.base +
    WEIGHT.asks * Number(asksAnything(asked.plain)) +
    WEIGHT.shopping * (/^(?:goods|need|chat)$/.test(gist.subject) ? gist.score : 0);

  return ({ own, body }, likeness) => {
    const heading = unitsOf(own.plain);
    const inHeading = countIn(telling, heading);
    const covered = shareIn(unitsOf(own.content.join(" ")), said);
    const told = `${own.plain} ${body.plain}`;
    const written = unitsOf(told);
    const ownPairs = pairsOf(own.plain);
    // People seldom say a thing twice in the same sentence. One that is much the same but for a word asks about that word.
    const echo = (2 * countIn(pairs, ownPairs)) / (pairs.size + ownPairs.size || 1);
    const isSwap = hasWordOutside(asked, written) && hasWordOutside(own, said);
    const isOfOthers = goods.some(
      (kind) =>
        !told.includes(kind) && !own.content.some((word) => word.endsWith(kind.slice(-1)) && isGoods(word)),
    );
    return (
      ofQuestion +
      WEIGHT.covered * covered +
      WEIGHT.inHeading * Math.sqrt(inHeading) +
      WEIGHT.inAnswer * Math.sqrt(countIn(telling, written) - inHeading) +
      WEIGHT.swapped * echo * Number(isSwap) +
      WEIGHT.novel * echo * (1 - shareIn(content, written)) +
      WEIGHT.otherGoods * Number(isOfOthers) +
      WEIGHT.form * Number(formOf(own.plain) === form) +
      WEIGHT.otherFigure * Number(hasFigureOutside(heading, said) && hasFigureOutside(typed, written)) +
      WEIGHT.likeness * (likeness ?? USUAL_LIKENESS.least + USUAL_LIKENESS.rise * covered)
    );
  };
}
