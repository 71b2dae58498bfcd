// How well each passage answers a question: by topic, by words, and by meaning where there is an encoder.
import { asksAnything } from "../language/words";
import type { Subject } from "../meaning/gist";
import type { Sense } from "../meaning/sense";
import { questionKey, type ReadPassage, type Text } from "./read-text";
import { samenessTo } from "./same-question";
import { isTopic, PRODUCT_TOPICS, TOPICS, type Topic } from "./topics";

export interface Weight {
  score: number;
  /**
   * `same`: its heading is the same question in other words. `sure`: its heading is on the topic, or has much the same words.
   * `likely`: its text is. `guess`: only a doubtful gist says so.
   * `related`: it merely has words or some meaning in common.
   */
  match: "same" | "sure" | "likely" | "guess" | "related";
  /** It speaks of the topic on which products differ that was asked about. */
  particular: boolean;
}

/** A topic counts by its gist's score, and for more if the question has the topic's own words. */
const TOPIC = { least: 0.2, firm: 0.3, sure: 0.45, nearBest: 0.6, worded: 0.45, outweighed: 0.45, worth: 8 };
const TRUST = { same: 1, sure: 1, likely: 1, guess: 0.7, related: 0.5 };
const ALSO_ON_OTHERS = 0.75;
const WITH_FIGURE = { warranty: 1.8, other: 1.35 };
const IN = { title: 0.85, wider: 0.7, body: 0.3 };
const WORTH = { code: 12, region: 4, word: 1.3, character: 0.5, meaning: 1.2 };
/** In log-odds: where a heading may be the question, where it is taken to be, and what each further step is worth. */
const SAME = { perhaps: -3, enough: -0.5, worth: 2 };
const PLAIN_LENGTH = 14;
/** So many words make a title a sentence, which may be a shopper's though it asks nothing. */
const SENTENCE = 4;
/** In deviations: where likeness begins to count, where it makes a passage related, and where the same. */
const ALIKE = { some: 1.5, related: 3.5, same: 5 };

/** The main passage on these topics is the one that says for how long, or how much. */
const FIGURES: Partial<Record<Subject, RegExp>> = {
  warranty: /(?:保[修期]?|质保)\D{0,6}\d+ ?(?:年|个月)|\d+ ?(?:年|个月)\D{0,4}保/,
  installation_fee: /\d ?元|¥|免费/,
};

/** The topics that a question is on, each with its weight. */
export function topicsAsked({ topics: worded }: Text, { gist }: Sense): Map<Topic, number> {
  const weights = (Object.keys(TOPICS) as Topic[]).flatMap((topic) => {
    const score = Math.max(0, gist.scoreOf(topic));
    if (worded.includes(topic) && gist.score - score < TOPIC.outweighed)
      return [[topic, score + TOPIC.worded] as const];
    return score >= Math.max(TOPIC.least, gist.score * TOPIC.nearBest) ? [[topic, score] as const] : [];
  });
  const asked = new Map<Topic, number>(weights);
  // 活动送什么 is about the gift: a topic that is only worded gives way to one that the gist is sure of.
  if (gist.score >= TOPIC.sure && gist.subject in PRODUCT_TOPICS)
    asked.set(gist.subject as Topic, gist.score + TOPIC.worded);
  // 寄回的邮费 and 寄出后几天到 have one topic's word, and ask about its neighbour.
  if (gist.score >= TOPIC.firm && isTopic(gist.subject) && !worded.includes(gist.subject) && worded[0]) {
    asked.set(gist.subject, gist.score + TOPIC.worded);
    for (const topic of worded.filter((each) => asked.has(each)))
      asked.set(topic, Math.max(0, gist.scoreOf(topic)) + TOPIC.worded / 2);
  }
  return asked;
}

/**
 * Gives the function that weighs one of these passages, or finds that it is not about the question at all.
 * `atHand` is the title of the product at hand, which a question need not repeat.
 */
export async function weigher(
  passages: ReadPassage[],
  asked: Text,
  sense: Sense,
  { isGoods, atHand }: { isGoods(word: string): boolean; atHand: string },
): Promise<(passage: ReadPassage) => Weight | undefined> {
  const { gist, near } = sense;
  const likenesses = await near?.to(passages.flatMap(({ keys }) => keys));
  const topics = topicsAsked(asked, sense);
  const words = [...asked.words];
  const implied = PRODUCT_TOPICS[gist.subject]?.split(" ") ?? [];
  const characters = asked.plain.match(/\p{Script=Han}/gu) ?? [];
  // A long story shares some words with any passage by chance.
  const chance = atHand ? 1 : Math.max(1, asked.plain.length / PLAIN_LENGTH);
  const cues = [...new Set([...words, ...implied, ...characters])].map((cue) => {
    const holders = passages.filter(
      ({ heading, body }) => heading.plain.includes(cue) || body.plain.includes(cue),
    );
    const rarity = Math.log(1 + passages.length / (holders.length + 1));
    return { cue, worth: (rarity * (cue[1] ? WORTH.word : WORTH.character)) / chance };
  });
  const isTalk = /^(?:need|chat|goods)$/.test(gist.subject) && gist.score > 0.4;
  const figure = FIGURES[gist.subject];
  // A product's name is no part of what is asked: asking for a thing is not asking about a rule on it.
  const tellingOf = ({ content }: Text): string[] =>
    content.flatMap((word) => (isGoods(word) ? [] : [...word]));
  const telling = tellingOf(asked);
  const whole = questionKey(asked.plain);
  const shareIn = (some: string[], text: string): number =>
    some.filter((one) => text.includes(one)).length / (some.length || 1);

  const sameness = samenessTo(asked, gist, { isGoods, atHand });

  return (passage) => {
    const { heading, own, body, keys } = passage;
    const where = (holds: (text: Text) => boolean): number =>
      holds(own) ? 1 : holds(heading) ? IN.title : holds(body) ? IN.body : 0;
    // A saved answer is for one question, whatever topics it touches on. Under another heading may be answers to many.
    const isSaved = passage.asks;
    const onTopics = [...(isSaved && !passage.section && !heading.topics[0] ? [] : topics)].map(
      ([topic, weight]) => ({
        topic,
        weight,
        place: Math.max(
          where((text) => text.topics.includes(topic)),
          // What an installation costs is told somewhere in the text on installing.
          topic === "installation_fee" && heading.topics.includes("installation") ? IN.wider : 0,
          // Who pays for a return is told in the text on returns.
          topic === "return_postage" && heading.topics.includes("return") && body.topics.includes(topic)
            ? IN.title
            : 0,
        ),
      }),
    );
    const code = where(({ codes }) => codes.some((one) => asked.codes.includes(one)));
    const region = where(({ places }) => places.some((one) => asked.places.includes(one)));
    const [ofHeading = 0, ofAll = 0] = keys.map((key) => likenesses?.get(key) ?? 0);
    const likeness = Math.max(ofHeading, ofAll);
    const sharesWord =
      (!!whole[3] && own.plain.includes(whole)) ||
      words.some((word) => heading.words.has(word) || body.words.has(word));
    const mayBe = likeness > ALIKE.some || telling.some((one) => own.plain.includes(one));
    const isSentence = !passage.section && !own.topics[0] && !own.codes[0] && own.content.length >= SENTENCE;
    const odds =
      (isSaved || isSentence) && mayBe ? sameness(passage, likenesses?.get(keys[1] as number)) : -Infinity;
    const isNear = sharesWord || likeness >= ALIKE.related || odds > SAME.perhaps;
    if (!isNear && !code && !region && !onTopics.some(({ place }) => place)) return undefined;

    // How much of the question it speaks of, and how much of its heading the question has.
    const covers = shareIn(telling, heading.plain + body.plain);
    const covered = shareIn(
      tellingOf(own).filter((one) => asked.plain.includes(one) || !atHand.includes(one)),
      asked.plain,
    );
    const isSame =
      (covers > 0.5 && covered > 0.6) ||
      (covers >= 0.5 && Math.min(ofHeading, ofAll) >= ALIKE.same && !isTalk);
    // A rule on one kind of goods has no topic to be found by: the question names the kind, and has a word of the rule.
    const isOfSameGoods =
      !heading.topics[0] &&
      asksAnything(asked.plain) &&
      words.some((word) => isGoods(word) && heading.words.has(word)) &&
      asked.content.some(
        (word) => !!word[1] && !isGoods(word) && (heading.words.has(word) || body.words.has(word)),
      );
    const firm = Math.max(0, ...onTopics.map(({ weight, place }) => (weight >= TOPIC.sure ? place : 0)));
    const match = ((): Weight["match"] | undefined => {
      if (odds > SAME.enough) return "same";
      if ((isSame && !isSaved) || firm > IN.body || (code && topics.has("fault"))) return "sure";
      const isWorded = isOfSameGoods || (sharesWord && covers > 0.75 && telling[1] && !isTalk);
      // A saved answer may tell of more than its question.
      const isTold =
        covers === 1 && words.some((word) => body.words.has(word) && !own.words.has(word) && !isGoods(word));
      if (firm || (isWorded && (!isSaved || isTold))) return "likely";
      if (onTopics.some(({ place }) => place) || (region && topics.size > 0)) return "guess";
      const isAkin = odds > SAME.perhaps || (!isSaved && sharesWord && covers + covered >= 0.7);
      return isAkin || likeness >= ALIKE.related ? "related" : undefined;
    })();
    if (!match) return undefined;
    const score =
      onTopics.reduce((sum, { weight, place }) => sum + weight * place * TOPIC.worth, 0) +
      cues.reduce(
        (sum, { cue, worth }) =>
          sum + worth * (own.plain.includes(cue) ? 1 : body.plain.includes(cue) ? 0.8 : 0),
        0,
      ) +
      (code && WORTH.code) +
      (region && WORTH.region) +
      Math.max(0, odds - SAME.perhaps) * SAME.worth +
      Math.max(0, likeness - ALIKE.some) * WORTH.meaning;
    const focus =
      (own.topics.every(
        (topic) => topics.has(topic) && (topic !== "installation_fee" || topic === gist.subject),
      )
        ? 1
        : ALSO_ON_OTHERS) /
      (1 + own.words.size / 50);
    const particular = onTopics.some(
      ({ topic, place }) => place && topic === gist.subject && topic in PRODUCT_TOPICS,
    );
    return {
      score:
        score *
        focus *
        (figure?.test(body.plain) ? WITH_FIGURE[gist.subject === "warranty" ? "warranty" : "other"] : 1) *
        TRUST[match],
      match,
      particular,
    };
  };
}
