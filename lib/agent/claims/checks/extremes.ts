import { isAsserted } from "../mood";
import { spanOf } from "../plain-text";
import type { Check } from "../types";
import { pricesOf } from "./arithmetic";

const EXTREME = /最(便宜|贵)|价格最(低|高)/;
/** Words that narrow the field to something the row of cards does not show. */
const NARROWED = /[中里内]|有货|现货|适配|能用|之一|除/;

/** 最便宜 and 最贵 must agree with the cards beside them. */
export const checkExtremes: Check = (clause, { shown }) => {
  const match = EXTREME.exec(clause.text);
  const { subject, named, sentence } = clause.thread;
  const [product, second] = subject.products;
  if (!match || !product || second || named.length !== 1 || !shown.includes(product)) return [];
  const namedHere = clause.mentions.filter(({ role }) => role === "subject" || role === "hint");
  const narrowed =
    NARROWED.test(sentence + clause.text) ||
    namedHere.filter(({ products }) => products.length === 1).length !== 1;
  if (narrowed || !isAsserted(clause, spanOf(match))) return [];
  const sign = /贵|高/.test(match[0]) ? 1 : -1;
  const reach = (prices: number[]): number => Math.max(...prices.map((cents) => cents * sign));
  const peers = shown.filter(
    ({ category, variants }) =>
      category === product.category && (sign > 0 || variants.some(({ inStock }) => inStock)),
  );
  const beaten = reach(peers.flatMap(pricesOf)) > reach(pricesOf(product));
  return beaten ? [{ kind: "amount", replacement: "", invented: true }] : [];
};
