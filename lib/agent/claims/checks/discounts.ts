import { parseNumber } from "@/lib/shop/language/numerals";
import { isAsserted, isNegated } from "../mood";
import { holdsToken, matchesOf, spanOf } from "../plain-text";
import type { Check, Clause, Evidence, Finding, KnownProduct } from "../types";
import { pricesOf } from "./arithmetic";

const RATE =
  /(\d{1,2}(?:\.\d)?|[一二三四五六七八九](?:点?[一二三四五六七八九])?)折(?![叠痕])|半价|对折|(?:优惠|便宜|减|省|降价?)了?(\d{1,2})%|(\d{1,2})%(?: ?off|的?(?:优惠|折扣))/g;
const SALE =
  /促销|特价|特惠|打折|折扣|秒杀|限时|清仓|活动价|优惠价|[做有搞]活动|活动[中期]|有优惠(?![券码])|降价了|大促/g;
const FREE_SHIPPING = /包邮|免运费|免邮|运费全免/g;
const GIFT =
  /赠品|赠送|附赠|加赠|买.{1,2}送|(?:免费|还|再|就|即|额外|下单|多)送(?![达到货出礼长人朋])|送您(?!的)/g;
/** Offers that exist only if a policy says so. */
const OFFERS = [
  /(?:优惠|代金|抵用|折扣|新人|满减|[领用张])券|券后/g,
  /优惠码|折扣码|兑换码|口令/g,
  /红包/g,
  /返现|返利/g,
  /满减/g,
  /会员(?:价|折扣|优惠|专享)|学生(?:价|优惠)|内部价|员工价/g,
  /(?:再|给您|可以|能)(?:给您)?(?:减|便宜|优惠|少|让)一?[点些](?!的)|抹个?零/g,
  /积分/g,
  /免息|分期/g,
  /运费险/g,
  /货到付款/g,
];

const DROP: Finding[] = [{ kind: "discount", replacement: "" }];

function policyOffers({ policy }: Evidence, offer: RegExp): boolean {
  return policy.clauses.some(({ text }) =>
    matchesOf(text, offer).some((match) => !isNegated(text, spanOf(match))),
  );
}

/** The share of the usual price that is left to pay. */
function shareOf([, tenths, off, offAfter]: RegExpExecArray): number {
  if (off ?? offAfter) return 1 - Number(off ?? offAfter) / 100;
  if (!tenths) return 0.5;
  const digits = [...tenths.replace(/[.点]/, "")].map((digit) => parseNumber(digit));
  return Number(`0.${digits.join("")}`);
}

function shipsFree(clause: Clause, evidence: Evidence, products: KnownProduct[]): boolean {
  if (!policyOffers(evidence, FREE_SHIPPING)) return false;
  const floor = evidence.policy.amounts.find(
    ({ threshold, text }) => threshold && text.search(FREE_SHIPPING) >= 0,
  );
  const words = clause.thread.sentence + clause.text;
  if (!floor) return true;
  if (
    /满|包邮(?:线|标准|条件)|超过|以上|达到|门槛|凑|差|再[买加]|[两二三2-9][个件]|一起/.test(words) &&
    !/无门槛/.test(words)
  )
    return true;
  if (/全场|全店|一律|所有|无门槛/.test(clause.text)) return false;
  const prices = [...products.flatMap(pricesOf), ...clause.thread.totals];
  return prices.length === 0 || prices.some((cents) => cents >= floor.cents);
}

/** Only a running sale or a policy makes an offer true; a product's description does not. */
export const checkDiscounts: Check = (clause, evidence) => {
  const { text } = clause;
  const failing = (
    pattern: RegExp,
    holds: (match: RegExpExecArray, products: KnownProduct[]) => boolean,
  ): boolean =>
    matchesOf(text, pattern).some((match) => {
      const { products, others } = clause.subjectAt(text.length);
      const pointsElsewhere = /关注|留意|为准|咨询/.test(text) && !/\d/.test(match[0]);
      return isAsserted(clause, spanOf(match)) && !pointsElsewhere && !holds(match, [...products, ...others]);
    });
  const saleShares = (products: KnownProduct[]): number[] =>
    products.flatMap(({ variants }) =>
      variants.flatMap((v) => (v.listPriceCents ? v.priceCents / v.listPriceCents : [])),
    );

  const code = /(?:优惠码|折扣码|兑换码|券码|口令)[是为:「“"]*([a-z\d]{3,})/.exec(text)?.[1];
  const fails =
    (code !== undefined &&
      !holdsToken(evidence.ownerText, code) &&
      !isNegated(text, { start: text.indexOf(code), end: text.indexOf(code) + code.length })) ||
    failing(RATE, (match, products) => {
      const offered = matchesOf(evidence.policy.text, RATE).map(shareOf);
      return [...saleShares(products), ...offered].some((share) => Math.abs(share - shareOf(match)) < 0.011);
    }) ||
    failing(SALE, (match, products) => {
      const general =
        /的商品|商品会/.test(text) ||
        (clause.thread.named.length === 0 && !/这[款个]|现在|目前|正在|今天/.test(text));
      return (
        saleShares(products).length > 0 || (general && policyOffers(evidence, new RegExp(match[0], "g")))
      );
    }) ||
    failing(FREE_SHIPPING, (_, products) => shipsFree(clause, evidence, products)) ||
    failing(GIFT, (match, products) => {
      const gift = /\p{Script=Han}{2}/u.exec(
        text.slice(spanOf(match).end).replace(/^[您了]*[一两\d]?[个张把条根块只份套]?/, ""),
      )?.[0];
      const inTheBox =
        gift &&
        products.some(({ description, naming }) =>
          new RegExp(`[赠送附含][^,。|]{0,8}${gift}`).test(`${naming}|${description}`),
        );
      return Boolean(inTheBox) || policyOffers(evidence, GIFT);
    }) ||
    OFFERS.some((offer) => failing(offer, () => policyOffers(evidence, offer)));
  return fails ? DROP : [];
};
