// What speaks for a passage of a product's record being the answer to a question.

import { aspectsIn } from "../language/aspects";
import type { Gist } from "../meaning/gist";
import type { ReadPassage, Text } from "./read-text";
import { hasProductTopic, isOfShop, PRODUCT_TOPICS, type Topic } from "./topics";

export const DESCRIPTION = "商品介绍";

/** In log-odds against the record holding no answer. They are a regression's, fitted to model-written questions. */
export const WEIGHTS = {
  base: -1.7,
  // What the question and the passage share, each by its rarity in the record.
  characters: 2.6,
  inOneLine: 2.3,
  figureInLine: 1.9,
  aspect: 1.2,
  code: 7,
  phone: 6,
  // The question's topic and the passage's.
  onTopic: 7.6,
  firstOnTopic: 1.9,
  onInstalling: 4.2,
  saysInstall: 1.7,
  fee: 2.6,
  feeUnasked: -1,
  giftNamed: 3.6,
  giftAwaited: 2.4,
  saysGive: 2.1,
  describes: 2.2,
  // The passage alone.
  fault: -0.9,
  description: 1.1,
  length: -4.2,
  // The question alone.
  ofRule: -6.5,
  ofGoods: -7.1,
  ofOrderOrTalk: -3.8,
};

export type Cues = Record<keyof typeof WEIGHTS, number>;

const OF_PRODUCT = Object.keys(PRODUCT_TOPICS) as Topic[];
/** In fewer passages than this, that a cue is rare says little. */
const TELLING = 24;
const MONEY = { asks: /[钱价掏]|费(?!.{0,2}[水电气])/, gives: /\d ?元|¥|[免收]费|全免/ };
const PHONE = { asks: /电话|热线|号码/, gives: /\d{3}[- ]?\d{3,4}[- ]?\d{3}/ };
/** How a question asks for a kind of figure, and how a record gives one. */
const FIGURES = [
  MONEY,
  { asks: /多久|时[间候]|几[天年]|个月/, gives: /\d ?个?(?:[年月天h]|工作日|小时|分钟|min)/ },
  { asks: /多[长高远宽厚大](?!时)|几米|距离/, gives: /\d ?(?:[cm]?m(?![a-z])|[厘毫]?米)/ },
];

/** Gives the function from a text to how much of these cues it holds. A cue counts from 0, if all passages have it, to 1. */
function holding(passages: ReadPassage[], cues: Iterable<string>): (text: string) => number {
  const all = passages.length + 1;
  const rated = [...new Set(cues)].flatMap((cue) => {
    const holders = passages.filter(({ body }) => body.plain.includes(cue)).length;
    return holders ? { cue, rarity: Math.log(all / holders) / Math.log(Math.max(all, TELLING)) } : [];
  });
  return (text) => rated.reduce((sum, { cue, rarity }) => sum + (text.includes(cue) ? rarity : 0), 0);
}

/** A list such as 甲：…。乙：… names its items. This is the most that a question has of one's last three characters. */
function shareOfName(list: string, question: string): number {
  const names = [...list.matchAll(/([\p{L}\d]{2,3}):/gu)].map(([, name = ""]) => [...name]);
  return Math.max(
    0,
    ...names.map((name) => name.filter((one) => question.includes(one)).length / name.length),
  );
}

/** Gives the function from one of a record's passages to its cues. */
export function cuesFor(passages: ReadPassage[], asked: Text, gist: Gist): (passage: ReadPassage) => Cues {
  const telling = new Set(asked.content.join(""));
  const pairsIn = holding(passages, asked.words);
  const tellingIn = holding(passages, telling);
  const charactersIn = holding(passages, asked.plain.match(/[\p{L}\d]/gu) ?? []);
  const aspects = aspectsIn(asked.plain).flatMap(({ name, words }) => (name === "价格" ? [] : words));
  const figures = FIGURES.filter(({ asks }) => asks.test(asked.plain));
  const asksPhone = PHONE.asks.test(asked.plain);
  const likely = (...subjects: Gist["subject"][]): number => Math.max(0, ...subjects.map(gist.scoreOf));

  return (passage) => {
    const { title, own, heading, body } = passage;
    const closest = body.plain
      .split(/[。;\n]/)
      .map((line) => ({ line, match: Math.sqrt(pairsIn(line) + tellingIn(line) / 2) }))
      .reduce((best, each) => (each.match > best.match ? each : best));
    const onTopic = likely(...OF_PRODUCT.filter((topic) => title.topics.includes(topic)));
    const [installs, gives] = [title.topics.includes("installation"), heading.topics.includes("gifts")];
    const giftNamed = gives ? shareOfName(body.plain, asked.plain) : 0;
    return {
      base: 1,
      characters: charactersIn(body.plain) / Math.sqrt(telling.size + 1),
      inOneLine: closest.match,
      figureInLine: figures.some(({ gives }) => gives.test(closest.line)) ? closest.match : 0,
      aspect: Number(aspects.some((word) => body.plain.includes(word))),
      code: Number(body.codes.some((code) => asked.codes.includes(code))),
      phone: Number(asksPhone && PHONE.gives.test(body.plain)),
      onTopic,
      firstOnTopic: passages.find((other) => other.title.plain === title.plain) === passage ? onTopic : 0,
      onInstalling: installs ? likely("installation", "installation_fee") : 0,
      saysInstall: Number(installs && asked.plain.includes("装")),
      fee: MONEY.gives.test(body.plain) ? likely("installation_fee") : 0,
      feeUnasked: Number(own.topics.includes("installation_fee") && !MONEY.asks.test(asked.plain)),
      giftNamed,
      giftAwaited: giftNamed * likely("dispatch", "arrival", "refund", "payment", "order"),
      saysGive: Number(gives && asked.plain.includes("送")),
      describes: hasProductTopic(heading) ? 0 : likely("about"),
      fault: Number(heading.topics.includes("fault")),
      description: Number(title.plain === DESCRIPTION),
      length: Math.log(body.plain.length + 1) / 5,
      ofRule: isOfShop(gist.subject) ? gist.score : 0,
      ofGoods: likely("goods"),
      ofOrderOrTalk: likely("order", "chat"),
    };
  };
}
