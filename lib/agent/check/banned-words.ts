import type { Evidence } from "./evidence";
import { isNegated } from "./plain-text";

/** Where a word is advice or a measure rather than praise, by the words that follow it. */
const ORDINARY: Record<string, RegExp> = {
  最好: /^(?!的|用的|用$|看|卖|喝|吃|穿|之一|[^\p{L}]|$)/u,
  最佳: /^的?(?:时间|时机|温度|水温|冲泡|食用|饮用|赏味|距离|角度)/,
  最高级: /^别/,
};

/** Superlatives that advertising law bans. They are flagged for the owner and left as written. */
export function hasBannedWord(text: string, { bannedWords }: Evidence): boolean {
  return bannedWords.some((word) => {
    for (let start = text.indexOf(word); word && start >= 0; start = text.indexOf(word, start + 1)) {
      const end = start + word.length;
      const ordinary = Object.hasOwn(ORDINARY, word) && ORDINARY[word]?.test(text.slice(end));
      if (!ordinary && !isNegated(text, start, end)) return true;
    }
    return false;
  });
}
