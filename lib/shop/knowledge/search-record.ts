// What a product's own record says to a question on the topics on which products differ.

import type { Segmenter } from "@/db/connection/database";
import type { Product } from "@/db/schema/shop/records";
import { SHORT_VALUE } from "@/db/shop/search/terms";
import { attributeText, QUOTES_A_PRICE } from "../catalog/passages";
import type { Gist } from "../meaning/gist";
import { isOfOtherPlaceOrCode } from "./is-for-another";
import type { Passage } from "./passages";
import { type ReadPassage, readPassages, readText, type Text } from "./read-text";
import { type Cues, cuesFor, DESCRIPTION, WEIGHTS } from "./record-cues";
import { hasProductTopic, isTopic, PRODUCT_TOPICS, TOPICS } from "./topics";

interface Recorded {
  /** The best one, and any that is nearly as likely. `title` is the column's. */
  passages: (Passage & { title: string })[];
  /** That the record answers the question, from 0 to 1. */
  chance: number;
}

const LONGEST_QUESTION = 200;
/** The share of the best passage's odds from which another is given too. */
const NEAR_BEST = 0.15;

/** The description and each attribute. A price in them may no longer be true. */
function columnsOf({ description, attributes }: Product): { title: string; content: string }[] {
  return Object.entries({ [DESCRIPTION]: description ?? "", ...attributes }).flatMap((column) => {
    const [title, value] = attributeText(...column);
    const sentences = value.split(/(?<=[。\n])/).filter((sentence) => !QUOTES_A_PRICE.test(sentence));
    const content = sentences.join("");
    return content ? { title, content: content.length > SHORT_VALUE ? content : `${title}：${content}` } : [];
  });
}

/** A question, without the codes that only name this product. */
export function readQuestion(segmenter: Segmenter, question: string, product?: Product): Text {
  const read = readText(segmenter, question.slice(0, LONGEST_QUESTION));
  const named = product ? readText(segmenter, `${product.title} ${product.sku}`).codes : [];
  return { ...read, codes: read.codes.filter((code) => !named.includes(code)) };
}

/** Where a passage only touches on the topic, the sentences that do, and those that have a word of the question. */
function onTopic({ section, text, heading, body }: ReadPassage, { words }: Text, subject: string): Passage {
  if (!isTopic(subject) || heading.topics.includes(subject) || !body.topics.includes(subject))
    return { section, text };
  const bears = (sentence: string): boolean =>
    TOPICS[subject].test(sentence) || [...words].some((word) => sentence.includes(word));
  return {
    section,
    text:
      text
        .split(/(?<=。)/)
        .filter(bears)
        .join("")
        .trim() || text,
  };
}

const oddsOf = (cues: Cues): number =>
  Math.exp(Object.entries(WEIGHTS).reduce((sum, [cue, weight]) => sum + weight * cues[cue as keyof Cues], 0));

/** There is no chance where the likeliest passage is on something else, such as size or material. */
export function searchRecord(segmenter: Segmenter, product: Product, asked: Text, gist: Gist): Recorded {
  const all = columnsOf(product).flatMap(({ title, content }) =>
    readPassages(segmenter, title, content).map((passage) => ({ title, passage })),
  );
  const cuesOf = cuesFor(
    all.map(({ passage }) => passage),
    asked,
    gist,
  );
  const ranked = all
    .filter(({ passage }) => !isOfOtherPlaceOrCode(passage, asked, gist.subject === "fault"))
    .map((each) => ({ ...each, odds: oddsOf(cuesOf(each.passage)) }))
    .sort((a, b) => b.odds - a.odds);
  const isAsked = (topic: string): boolean =>
    topic in PRODUCT_TOPICS && (topic === gist.subject || asked.topics.some((one) => one === topic));
  const topical = ranked.filter(
    ({ passage }) => hasProductTopic(passage.heading) || passage.body.topics.some(isAsked),
  );
  const total = (some: typeof ranked): number => some.reduce((sum, { odds }) => sum + odds, 0);
  return {
    passages: topical
      .filter(({ odds }) => odds >= (topical[0]?.odds ?? 0) * NEAR_BEST)
      .map(({ title, passage }) => ({ title, ...onTopic(passage, asked, gist.subject) })),
    chance: topical[0] === ranked[0] ? total(topical) / (1 + total(ranked)) : 0,
  };
}
