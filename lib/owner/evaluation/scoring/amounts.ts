import Nzh from "nzh/cn";

export const NUMBER = String.raw`\d+(?:\.\d+)?`;
const AMOUNT = new RegExp(
  String.raw`(?:[¥$]|rmb|cny) ?(${NUMBER})|(${NUMBER}) ?(?:元|块钱|yuan|rmb|cny)|(\d{2,})块|([一二两三四五六七八九十][零一二两三四五六七八九十百千万]*)(?:元|块钱)|(?:售价|现价|原价|价格)[是为:]?(${NUMBER})`,
  "g",
);

export const toCents = (yuan: number): number => Math.round(yuan * 100);

/** A number in digits or in Chinese. */
export const readNumber = (written: string): number =>
  Number(/\d/.test(written) ? written : Nzh.decodeS(written.replaceAll("两", "二")));

/** The sums of money in a text in plain form. */
export function amountsIn(text: string): { cents: number; at: number }[] {
  return [...text.matchAll(AMOUNT)].map((match) => ({
    cents: toCents(readNumber(match.slice(1).find(Boolean) ?? "")),
    at: match.index,
  }));
}

export const withoutAmounts = (text: string): string => text.replace(AMOUNT, " ");
