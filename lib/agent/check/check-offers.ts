// An offer's figures must belong together: to one promotion that runs today, and that covers the goods it is told of.
import type { Promotion } from "@/db/schema/shop/records";
import type { Rule } from "./check-products";
import { figuresIn } from "./figures";
import { asserted, isAsserted, plainText } from "./plain-text";

const SUM = "¥?[\\d.一二两三四五六七八九十百千]{1,9}[元块]?";
const MONEY_OFF = new RegExp(`(每)?满(${SUM})[^\\d,]{0,6}?(?:减|省)(${SUM})`, "g");
const RATE = /[\d.一二三四五六七八九]{1,4}折/g;
const CODE = /(?:券码|优惠码|口令|兑换码)[是为:「“( ]{0,3}([a-z\d-]{3,30})/g;

const hundredthsIn = (text = ""): number =>
  Math.round((figuresIn(/[元块折]$/.test(text) ? text : `${text}元`)[0]?.amount ?? 0) * 100);

export const checkOffers: Rule = (clause, { clauses, evidence }) => {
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
  const mayBeMeant = (promotion: Promotion): boolean => {
    const { skus, categories } = promotion;
    if (/全[场店]/.test(text) && !plainText(promotion.name).includes("全") && (skus[0] ?? categories[0]))
      return false;
    const namesScope = categories.some((category) => text.includes(plainText(category)));
    return !named[0] || !isOnly || namesScope || named.some((item) => item.promotions.includes(promotion));
  };
  const runs = (test: (promotion: Promotion) => boolean): boolean =>
    promotions.some((promotion) => test(promotion) && mayBeMeant(promotion));

  const falseSum = asserted(text, MONEY_OFF).find(
    ([words, every, least, off]) =>
      !isWritten(words) &&
      !runs(({ type, thresholdCents, benefit }) => {
        const times = type === "every" ? Math.floor(hundredthsIn(least) / (thresholdCents ?? 1)) : 1;
        const isKind = every ? type === "every" : type !== "percent";
        return (
          isKind &&
          (thresholdCents ?? 0) * times === hundredthsIn(least) &&
          (benefit ?? 0) * times === hundredthsIn(off)
        );
      }),
  );
  const falseRate = asserted(text, RATE).find(([words]) => {
    const hasRate = ({ type, benefit }: Promotion): boolean =>
      type === "percent" && benefit === hundredthsIn(words);
    return (
      promotions.some(hasRate) && !runs(hasRate) && !isWritten(words) && !named.some(({ onSale }) => onSale)
    );
  });
  const falseCode = [...text.matchAll(CODE)].find(
    ({ 0: words, 1: code = "", index }) =>
      isAsserted(text, index, words) &&
      !/不[在是]|无效|没|查不到/.test(text) &&
      !runs((promotion) => plainText(promotion.code ?? "") === code) &&
      !rules.some((fact) => !fact.isOffer && fact.text.includes(code)),
  );
  return (falseSum ?? falseRate ?? falseCode)?.[0];
};
