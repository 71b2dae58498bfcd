// A report of injury, shock, fire, smoke or gas is answered by code, since it must not wait for a model or depend on one.

import type { Action } from "@/db/schema/chat/conversation-state";
import { normalize } from "@/db/shop/search/normalize";
import { asksAnything } from "@/lib/shop/language/words";
import { gistByWords } from "@/lib/shop/meaning/gist";
import type { Sense } from "@/lib/shop/meaning/sense";
import type { Reading } from "./read/read-message";

const LIKE = { ofGoods: 0.38, usual: 0.4, supposing: 0.7, withoutGoods: 0.3 };
/** Punctuation, particles, adverbs and counts, by Jieba's tags. */
const FILLER = /^(?:[xydmq]|u.|df)$/;
const SUPPOSES = /[会能防怕]|万一|如果|差点|有没有|想[要买]/;
const BODY = "(?:[手脚腿脸眼头皮嘴唇喉嗓脖肚背指]|胳膊|锁骨|气管|身上)";
const HURTING = "[烫烧灼割划夹砸扎崩削卡肿]";
const HARM = new RegExp(
  [
    "[漏触带]电(?![池源线量脑动子])|被.{0,5}电(?=[了到得麻])|电[到着麻伤黑]",
    "(?<!打)[起着失]火|自燃|烧(?:[起着]来?了|[焦糊黑化穿])|[冒喷窜蹿].{0,2}(?:烟|火[花星苗])|[黑浓]烟|火[花星]|[焦糊]了?的?味|爆炸|[炸爆][开裂]?了|消防[都员也]",
    "(?:[煤燃]气|天然气|液化气|气罐).{0,8}(?:[漏泄]|味)|漏[煤燃]气",
    `${HURTING}[伤破]|${HURTING}.{0,4}${BODY}.{0,6}了|${BODY}.{0,3}${HURTING}[了得掉在住]|[受摔]伤|起了?水泡|[流出]了?.{0,2}血|血止不|骨折`,
    "误[吞食服]|[吞咽][下了进]|窒息|喘不[上过]|呼吸困难|中毒|休克|昏迷|晕[倒过]|一直在?吐|上吐下泻|[送去在进从]了?(?:医院|急诊)|抢救|缝了",
  ].join("|"),
  "g",
);
/** Before the words: they are feared, supposed, denied or guarded against, hearsay, or a figure of speech. */
const NOT_HAPPENED =
  /(?:[防抗耐不没无别]|[气笑累忙辣抢]得|销量|颜值|心态|配色|价格|快).{0,3}$|会|怕|担心|避免|容易|如果|假如|要是|万一|听说|新闻|网上|[以之]前|治/;
/** After them: they are part of a product's name, or asked about. */
const NOT_REPORTED =
  /^.{0,2}(?:保护|报警|警报|检测|探测|开关|[险膏药贴塞器仪款]|风险|隐患|的话|效果)|^.{0,2}[吗么嘛]\??$|^[不没]$/;

export function reportsDanger(message: string): boolean {
  return normalize(message)
    .split(/[,。!;~\s]+|(?<=\?)/)
    .some((clause) =>
      [...clause.matchAll(HARM)].some(({ 0: words, index }) => {
        const [before, after] = [clause.slice(0, index), clause.slice(index + words.length)];
        return !NOT_HAPPENED.test(before) && !NOT_REPORTED.test(after);
      }),
    );
}

/**
 * A report in other words, known by its likeness to examples. One that supposes, asks or shops must be more like them,
 * and one that tells of goods which the shop sells may be less.
 */
export async function soundsDangerous({ text, terms }: Reading, { gist }: Sense): Promise<boolean> {
  // Nothing has happened in the catalogue's words with only fillers between them, or in a phrase that only describes goods.
  const isPhrase = terms.at(-1)?.kind && !/[了着]/.test(text);
  if (isPhrase || terms.every(({ known, kind, tag }) => known || kind || FILLER.test(tag))) return false;
  if (SUPPOSES.test(text) || asksAnything(text.replace(/(?:怎么|咋)[办整]/, "")))
    return gist.subject === "danger" && gist.score >= LIKE.supposing;
  const ofGoods = terms.some(({ kind, rest, asked }) => kind && !rest && !asked);
  const isLike = ofGoods
    ? gist.scoreOf("danger") >= LIKE.ofGoods
    : gist.subject === "danger" && gist.score >= LIKE.usual;
  if (!isLike) return false;
  // The names of goods tell of no harm, though 跟焦器 has 焦.
  const told = terms.flatMap((term) => (term.kind ? [] : term.text)).join("");
  return (await gistByWords(told)).scoreOf("danger") >= LIKE.withoutGoods;
}

export const URGENT_HANDOFF: Action = { tool: "request_handoff", input: { urgent: true } };
