import { FILLER, LEADING, TRAILING } from "../language/talk";
import { wordsOf } from "../language/words";
import type { Shop } from "../types";
import { titlesSpell } from "./titles-spell";

const MOST_PHRASES = 12;
const LONGEST_PHRASE = 80;
/** Without one of these, or some talk, the text is keywords, and every character may belong to a name. */
const SENTENCE = /[我你您的吗呢吧啊呀嘛么,?]|^[有买找想要来配给看]|[买找想要配][个件只]|[有卖]没?$/;

/** Drops function words from a phrase's ends, unless a title has them there too (来电宝, 配重块). */
async function trimmed(shop: Shop, phrase: string): Promise<string> {
  const words = wordsOf(phrase);
  while (
    LEADING.test(words[0] ?? "") ||
    (words.length > 1 && /^[只件款台条根]$/.test(words[0] ?? "") && words.join("") !== phrase)
  ) {
    const rest = words.slice(1).join("");
    if (rest && (await titlesSpell(shop, words[0] + rest.slice(0, 2)))) break;
    words.shift();
  }
  while (TRAILING.test(words.at(-1) ?? "")) {
    const rest = words.slice(0, -1).join("");
    if (rest && (await titlesSpell(shop, rest.slice(-2) + words.at(-1)))) break;
    words.pop();
  }
  return words.join("");
}

/** Cuts at 的 and 和, except inside a name that a title has (美的电饭煲, 和田玉). */
async function splitAtJoints(shop: Shop, phrase: string): Promise<string[]> {
  const pieces = [""];
  let at = 0;
  for (const word of wordsOf(phrase)) {
    const around = phrase.slice(Math.max(0, at + word.length - 2), at + word.length + 1);
    at += word.length;
    const joint =
      /^[的和跟]$/.test(word) &&
      !(await titlesSpell(shop, around)) &&
      (word === "的" || !(await titlesSpell(shop, phrase.slice(at - 1, at + 2))));
    if (joint) pieces.push("");
    else pieces.push(pieces.pop() + word);
  }
  return pieces;
}

/** What remains of a normalized sentence once the talk around the product's description is gone. */
export async function keywordsOf(shop: Shop, sentence: string): Promise<string> {
  const whole = sentence.trim();
  const talkless = sentence.replace(FILLER, "  ");
  if (whole.length > 4 && talkless !== sentence && (await titlesSpell(shop, whole))) return whole;
  const spoken = talkless !== sentence || SENTENCE.test(sentence);
  const keywords: string[] = [];
  const phrases = talkless.split(/[^\p{L}\p{N}./+_-]+|(?<![a-z\d])[./+_-]+/u).filter(Boolean);
  for (const phrase of phrases.slice(0, MOST_PHRASES).map((text) => text.slice(0, LONGEST_PHRASE))) {
    for (const piece of spoken || phrase.includes("和") ? await splitAtJoints(shop, phrase) : [phrase]) {
      keywords.push(spoken ? await trimmed(shop, piece) : piece);
    }
  }
  return keywords.filter(Boolean).join(" ");
}
