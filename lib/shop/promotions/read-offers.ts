// Which offers a normalized message speaks of.

import type { Promotion, PromotionType } from "@/db/schema/shop/records";
import { normalize } from "@/db/shop/search/normalize";
import { parseRate } from "../language/numerals";

const TYPE_WORDS: [RegExp, PromotionType[]][] = [
  [/券|[优惠扣个]码|^码|口令/, ["coupon"]],
  [/[打完几\d一二三四五六七八九]折|折[扣后]/, ["percent"]],
  [/减(?![光压震肥脂])/, ["threshold", "every"]],
  [/赠品?|东西送|(?<![配派])送[点些]?(?:什么|啥|东西|[个根条件份])/, ["gift"]],
  [/[包免]邮/, ["shipping"]],
];
const OFFERS = /优惠|活动|促销|福利|羊毛|折扣|券/;
/** A sum off, a rate or a code. */
const TERMS =
  /(\d+)元?立?减(\d+)|([\d.]+|[一二三四五六七八九]{1,2})折|(?<=(?:[码券报]|口令|输入?)是? ?)([a-z]{2,}\d+)|([a-z]{2,}\d+)(?=.{0,4}[码券减]|.{0,2}优惠)/g;

/** The running promotions that a message speaks of, and whether it also speaks of one that does not run. */
export function promotionsNamed(
  text: string,
  running: Promotion[],
): { named: Promotion[]; stranger: boolean } {
  const meant = [...text.matchAll(TERMS)].map(([, least, off, rate, ...codes]) =>
    running.filter(({ type, thresholdCents, benefit, code }) => {
      if (least) return thresholdCents === Number(least) * 100 && benefit === Number(off) * 100;
      if (rate) return type === "percent" && benefit === parseRate(rate);
      return normalize(code ?? "") === (codes[0] ?? codes[1]);
    }),
  );
  const types = TYPE_WORDS.flatMap(([words, some]) => (words.test(text) ? some : []));
  const given = /送(\p{Script=Han}{2})/u.exec(text)?.[1];
  if (given && running.some(({ type, name, note }) => type === "gift" && `${name} ${note}`.includes(given)))
    types.push("gift");
  const byType = running.filter(
    ({ type, code }) => types.includes(type) || (code && types.includes("coupon")),
  );
  return { named: meant[0] ? meant.flat() : byType, stranger: meant.some((some) => !some[0]) };
}

export const speaksOfOffers = (text: string): boolean => OFFERS.test(text);
