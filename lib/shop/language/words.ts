import type { Segmenter } from "@/db/connection/database";

type Word = { text: string; tag: string };

/** Pronouns, particles, numerals, adverbs, prepositions, conjunctions, times and punctuation, by Jieba's tags. */
const FUNCTION_TAG = /^(?:[cdefmopqrtxy]|u.?|r.|mq|df)$/;
/** Verbs of asking and modal verbs, and forms of address. */
const ASKING =
  /^(?:有没有|没有|还有|请问|想要|需要|看看|看下|推荐|介绍|购买|可以|能够|能不能|适合|适用|支持|麻烦|你好|您好|谢谢|老板|客服|东西|商品|产品|配件|整个)$/;

/** Whether a word could say something about goods. Alone, a character mostly cannot. */
export const isContent = ({ text: word, tag }: Word): boolean =>
  !FUNCTION_TAG.test(tag) &&
  !ASKING.test(word) &&
  !(/^[li]$/.test(tag) && /[了就不没你我看]/.test(word)) &&
  (word.length > 1 || /^(?:n.?|eng)$/.test(tag));

export const isNoun = ({ tag }: Word): boolean => /^(?:n.*|j|b|vn|eng)$/.test(tag);

/** A normalized text with spaces for its function words. Single verbs stay, since many a name is built on one. */
export function withoutFunctionWords(segmenter: Segmenter, text: string): string {
  const keeps = (text: string, tag: string): boolean =>
    isContent({ text, tag }) || (/^(?:[va]g?|zg)$/.test(tag) && /^[^有是要能会想啊很您]$/.test(text));
  return segmenter
    .tag(text)
    .map(({ word, tag }) => (keeps(word, tag) ? word : " "))
    .join("");
}

const QUESTION =
  /[吗么嘛呢?不没]\s?[,。?]?$|(.)[不没]\1|[啥几哪咋]|谁(?![都也])|什么|怎么|多[少久大长重高宽厚远深粗]|如何/;

export const isQuestion = (clause: string): boolean => QUESTION.test(clause);

/** Whether any clause of a normalized message is a question. */
export const asksAnything = (text: string): boolean => text.split(/(?<=[,。?!\s])/).some(isQuestion);

/** Whether it asks, or waits to be told without a question's words, as 是甲的吧 and 是甲还是乙 do. */
export const seeksAnswer = (text: string): boolean =>
  asksAnything(text) || text.includes("吧") || text.includes("还是", 1);
