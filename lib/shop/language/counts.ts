// How many of a thing a shopper means.
import { parseNumber } from "./numerals";

/** A number and its measure word, but no place in a row (第二个), sum of money (三十块) or span (两个月). */
const COUNT =
  /(?<![a-z\d.第前后这那哪每\-/])(?:(\d{1,4}|[一二两三四五六七八九十]{1,3}) ?(?:[个件台套只条根支盒瓶包袋箱双张本份把副罐部顶盏颗片]|块(?![钱以左多]))(?![月装小星礼人]|工作)|([俩仨])(?!人))|(?<![a-z\d])[×*x] ?(\d{1,3})(?![a-z\d.])/g;

export interface Count {
  count: number;
  start: number;
  end: number;
}

/** The counts in a normalized text. */
export function countsIn(text: string): Count[] {
  return [...text.matchAll(COUNT)].flatMap(({ 0: words, 1: number, 2: few, 3: times, index }) => {
    const count = parseNumber(number ?? few ?? times ?? "");
    const isMoney = words.endsWith("块") && (count ?? 0) >= 10;
    // 16套的 and 16套洗碗机 tell a size.
    const isSize =
      /^\d\d/.test(words) &&
      (text[index + words.length] === "的" ||
        (words.endsWith("套") && !/[要买来拿订]$/.test(text.slice(0, index))));
    return count && !isMoney && !isSize ? { count, start: index, end: index + words.length } : [];
  });
}

/** A model's way to give a count: a name with ×2 after it. */
export function counted(text: string): { name: string; quantity?: number } {
  const [suffix = "", count] = /(?:[×*]| x) ?(\d{1,6})$/.exec(text.trim()) ?? [];
  return {
    name: text
      .trim()
      .slice(0, -suffix.length || undefined)
      .trim(),
    quantity: Number(count) || undefined,
  };
}
