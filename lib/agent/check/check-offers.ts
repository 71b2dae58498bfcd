// An offer's figures must belong together: to one promotion that runs today, and that covers the goods it is told of.

import type { Promotion } from "@/db/schema/shop/records";
import { parseRate } from "@/lib/shop/language/numerals";
import type { Evidence, Item } from "./evidence";
import type { Figure } from "./figures";
import { figuresIn } from "./figures";
import { asserted, isAsserted, plainText } from "./plain-text";
import type { Clause } from "./subjects";

const SUM = "¥?[\\d.一二两三四五六七八九十百千]{1,9}[元块]?";
const MONEY_OFF = new RegExp(`(每)?满(${SUM})[^\\d,]{0,6}?(?:减|省)(${SUM})`, "g");
const RATE = /[\d.一二三四五六七八九]{1,4}折/g;
const CODE = /(?:券码|优惠码|口令|兑换码)[是为:「“( ]{0,3}([a-z\d-]{3,30})/g;

const centsIn = (text = ""): number =>
  Math.round((figuresIn(/[元块]$/.test(text) ? text : `${text}元`)[0]?.amount ?? 0) * 100);

const hasRate = ({ type, benefit }: Promotion, words: string): boolean =>
  type === "percent" && benefit === parseRate(words.slice(0, -1));

/** Whether 满600减50 or 每满200减20 is true of it. */
function hasSums({ type, thresholdCents, benefit }: Promotion, [, every, least, off]: string[]): boolean {
  const times = type === "every" ? Math.floor(centsIn(least) / (thresholdCents ?? 1)) : 1;
  const isKind = every ? type === "every" : type !== "percent";
  return (
    isKind && (thresholdCents ?? 0) * times === centsIn(least) && (benefit ?? 0) * times === centsIn(off)
  );
}

/** Whether a figure stands in the name or the terms of a promotion that runs. Whom they hold for is `checkOffers`' matter. */
export function isOfferFigure(
  { start, end, amount }: Figure,
  { text }: Clause,
  { promotions }: Evidence,
): boolean {
  const holds = (at: number, { length }: string): boolean => at >= 0 && at <= start && end <= at + length;
  return promotions.some((promotion) => {
    const name = plainText(promotion.name);
    return (
      (holds(text.indexOf(name), name) &&
        !/\d/.test(text.charAt(text.indexOf(name) - 1) + text.charAt(text.indexOf(name) + name.length))) ||
      [...text.matchAll(MONEY_OFF)].some(
        (match) => holds(match.index, match[0]) && hasSums(promotion, match),
      ) ||
      (promotion.type === "coupon" &&
        /^的?(?:优惠)?券/.test(text.slice(end)) &&
        amount * 100 === promotion.benefit) ||
      [...text.matchAll(RATE)].some(({ 0: words, index }) => holds(index, words) && hasRate(promotion, words))
    );
  });
}

export function checkOffers(
  clause: Clause,
  { clauses, evidence }: { clauses: Clause[]; evidence: Evidence },
): string | undefined {
  const { text, subject } = clause;
  const { promotions, rules } = evidence;
  if (!/满|折|码|口令/.test(text)) return undefined;
  // Owners also write offers into their knowledge, and a sale price is a 折 of its own.
  const isWritten = (words: string): boolean =>
    [...rules, ...subject.flatMap(({ facts }) => facts)].some(
      (fact) => !fact.isOffer && fact.text.replaceAll("元", "").includes(words.replace(/[元¥]/g, "")),
    );
  const named = clause.names[0] ?? (/[这该此][款个件台]|它/.test(text) ? subject : []);
  const isOnly =
    clauses.filter(({ names }) => names[0]).length <= 1 && !/[和与及、]|一起|凑|差|再[买加]/.test(text);
  const mayBeMeant = (promotion: Promotion, at: number): boolean => {
    const { skus, categories } = promotion;
    if (/全[场店].{0,4}$/.test(text.slice(0, at)) && (skus[0] ?? categories[0])) return false;
    const namesScope = categories.some((category) => text.includes(plainText(category)));
    return !named[0] || !isOnly || namesScope || named.some((item) => item.promotions.includes(promotion));
  };
  const runs = (at: number, test: (promotion: Promotion) => boolean): boolean =>
    promotions.some((promotion) => test(promotion) && mayBeMeant(promotion, at));

  const falseSum = asserted(text, MONEY_OFF).find(
    (match) => !isWritten(match[0]) && !runs(match.index, (promotion) => hasSums(promotion, match)),
  );
  const falseRate = asserted(text, RATE).find(({ 0: words, index }) => {
    const isIt = (promotion: Promotion): boolean => hasRate(promotion, words);
    const isSale = ({ prices: [now = 0, was = now] }: Item): boolean =>
      Math.abs((1000 * now) / was - (parseRate(words.slice(0, -1)) ?? 0)) <= 5;
    return promotions.some(isIt) && !runs(index, isIt) && !isWritten(words) && !named.some(isSale);
  });
  const falseCode = [...text.matchAll(CODE)].find(
    ({ 0: words, 1: code = "", index }) =>
      isAsserted(text, index, words) &&
      !/不[在是]|无效|没|查不到/.test(text) &&
      !runs(index, (promotion) => plainText(promotion.code ?? "") === code) &&
      !rules.some((fact) => !fact.isOffer && fact.text.includes(code)),
  );
  return (falseSum ?? falseRate ?? falseCode)?.[0];
}
