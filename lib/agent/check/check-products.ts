// What a clause says of products without a figure: that they are in stock, fit, are on sale or ship free.

import { parseNumber } from "@/lib/shop/language/numerals";
import { isPerk } from "@/lib/shop/promotions/best-deal";
import type { Fact, Item } from "./evidence";
import { asserted, isNegated, isSupposed } from "./plain-text";
import type { Rule, Scene } from "./scene";
import { type Clause, variantsMeant } from "./subjects";

const IN_STOCK = /有现?货|现货|有库存|库存充足|[补到]到?货了|(?:可以|能).{0,2}(?:发货|下单)/g;
const OUT_OF_STOCK = /[缺断没无]现?货|没有(?:现?货|库存)|售[罄完]|卖[完光]|下架|没了/g;
const SCARCE =
  /(?:库存.{0,2}|[只仅还]剩\D{0,3})([\d一二两三四五六七八九十]{1,4})[件个台只盒饼套]|[只仅所]剩|库存(?!充足|情况|数量|[\d以显是都还有])(?=..)/g;
/** No record says when more will come. */
const RESTOCKING = /(?:在|等|很快|马上|即将).{0,3}(?:[补调到]货|上架)/g;
const FITS =
  /(不太?|无法|没法)?(?:适配|兼容|适用|通用|[能可]以?[^,选看]{0,2}?(?:安?装|使?用|[插挂]))|[装用配]([得不])[上了]|没问题|专为|适合|合适/g;
const ONLY_OF_FIT = /适配|兼容|装|配[得不][上了]/;
const UNSURE =
  /不确定|不清楚|未知|确认|核对|核实|暂无|没有?.{0,30}(?:数据|记录|信息|资料|查到|写)|适配(?:表|情况|信息|结果)/;
export const CAVEAT = /条件|但|不过|只是|需|须|[要得]先|前提|注意|转接|加装|会挡/;
const FREE_SHIPPING = /包邮|免[运邮]|不[收加]运费|^运费由.{1,2}承担/g;
const SALE = /促销|特价|活动价|打折|限时/g;

/** What is said of several holds for each that is named; otherwise for one that may be meant. */
const holds = ({ names, subject, text }: Clause, test: (items: Item[]) => boolean): boolean =>
  names[1] && /都|均/.test(text) ? names.every(test) : test(subject);

export const checkStock: Rule = (clause, { clauses }) => {
  const { text, subject } = clause;
  const earlier = clauses[clauses.indexOf(clause) - 1]?.text ?? "";
  // A colour may have been named a clause earlier, unless that clause had its own word on stock.
  const lead = /货|库存/.test(earlier) ? "" : earlier;
  const meant = (items: Item[], at: number): Item[] => {
    const own = variantsMeant(items, text.slice(0, at));
    return own.length < items.length || clause.names[0] || /[都均]/.test(text)
      ? own
      : variantsMeant(items, lead + text);
  };
  const every = /色.{0,3}[都均]/.test(text) && new Set(subject.map(({ family }) => family)).size === 1;
  const available = asserted(text, IN_STOCK).find(({ index, 0: words }) => {
    if (/^(?:商品|订单|的.|情况|提醒)/.test(text.slice(index + words.length)) || text[index - 1] === "没")
      return false;
    return !holds(clause, (items) => meant(items, index)[every ? "every" : "some"](({ inStock }) => inStock));
  });
  const isGone = (items: Item[]): boolean =>
    items.some(
      ({ family, inStock }) =>
        !inStock &&
        (/部分|有的|[色版码]|规格/.test(earlier + text) ||
          items.every(
            (other) =>
              other.family !== family ||
              !other.inStock ||
              !variantsMeant(items, earlier + text).includes(other),
          )),
    );
  const gone = [...text.matchAll(OUT_OF_STOCK)].find(
    ({ index, 0: words }) =>
      subject[0] &&
      !isSupposed(text, index, index + words.length) &&
      !/不会|可能|下架了?的/.test(text) &&
      !holds(clause, (items) => isGone(meant(items, index))) &&
      (clause.names[0] || words !== "下架" || /已/.test(text)),
  );
  const scarce = asserted(text, SCARCE).find(
    ([, count]) =>
      !/预算/.test(earlier + text) &&
      !subject.some(({ stock }) => (count ? stock === parseNumber(count) : stock && stock <= 20)),
  );
  return (available ?? gone ?? scarce ?? asserted(text, RESTOCKING)[0])?.[0];
};

/** `ruled-out`: it is said to fit a device that the table says it does not. `false` is any other disagreement. */
type FitFinding = "ruled-out" | "false" | "needs-caveat";

/** Against the fit table. Unknown is neither yes nor no; a conditional fit needs its caveat by the next sentence. */
export function fitOf(clause: Clause, { sentence, evidence }: Scene): FitFinding | undefined {
  const { text, subject } = clause;
  const { device, devicesIn } = evidence;
  const verbs = [...text.matchAll(FITS)];
  const verb = verbs.findLast(([, not, can]) => not || can === "不") ?? verbs.at(-1);
  // Recommending a product says that it fits.
  const recommends = !verb && device && asserted(text, /推荐|首选|建议选/g)[0] && clause.names[0];
  if (recommends)
    return devicesIn(sentence.replace(/[a-z\d]+\p{Script=Han}{2}/gu, "")).length < 2 &&
      subject.every((item) => item.verdictFor(device) === "no")
      ? "false"
      : undefined;
  if (!verb || !subject[0] || UNSURE.test(text)) return undefined;
  const [start, end] = [verb.index, verb.index + verb[0].length];
  const denies = !!verb[1] || verb[2] === "不";
  if (isSupposed(text, start, end) || (!denies && isNegated(text, start, end))) return undefined;
  if (/(?:所有|任何|各种|各品牌|全部)的?.?(?:机|设备)/.test(text) && !denies)
    return subject.some((item) => item.verdictFor("") === "fits") ? undefined : "false";
  const namesOf = (words: string): string[] =>
    devicesIn(words).flatMap((match) =>
      match.status === "found"
        ? match.name
        : match.status === "unlisted" && ONLY_OF_FIT.test(text.slice(Math.max(0, start - 2), end))
          ? match.said
          : [],
    );
  const [after, before] = [namesOf(text.slice(end)), namesOf(text.slice(0, start)).slice(-1)];
  const implied =
    /您的?.{0,3}(?:机|设备)/.test(text) ||
    (/^[的了哦呢哈呀]*$/.test(text.slice(end)) && verb[0] !== "没问题" && verb[0] !== "适合");
  const earlier = namesOf(sentence.slice(0, sentence.indexOf(text))).slice(-1);
  const devices = after[0]
    ? after
    : before[0]
      ? before
      : implied
        ? earlier[0]
          ? [...earlier, device ?? []].flat()
          : [device ?? []].flat()
        : [];
  // What is made for particular devices fits no further one that the clause does not even name.
  const isWidened =
    /也|通用/.test(text) && /[代机]/.test(text) && !after[0] && !before[0] && !/您/.test(text);
  if (isWidened && !denies && subject.every(({ particular }) => particular)) return "false";
  const is = (verdicts: string[]): boolean =>
    devices[after[0] ? "every" : "some"]((name) =>
      holds(clause, (items) => items.some((item) => verdicts.includes(item.verdictFor(name)))),
    );
  if (!devices[0] || is(denies ? ["no", ...(/直接/.test(text) ? ["conditional"] : [])] : ["fits"]))
    return undefined;
  if (!denies && !is(["fits", "conditional", "unknown"])) return "ruled-out";
  if (denies || !is(["fits", "conditional"])) return "false";
  return CAVEAT.test(sentence) ? undefined : "needs-caveat";
}

export const checkSale: Rule = ({ text, subject }) => {
  const isRunning = ({ onSale, promotions, facts }: Item): boolean =>
    onSale || !promotions.every(isPerk) || facts.some((fact) => fact.text.search(SALE) >= 0);
  return subject[0] && !subject.some(isRunning) && !/商品|页面/.test(text)
    ? asserted(text, SALE)[0]?.[0]
    : undefined;
};

/** Free shipping must be a policy's, and one with a threshold needs the threshold told or met. */
export const checkShipping: Rule = ({ text, subject }, { sentence, evidence, passed }) => {
  const [claim] = asserted(text, FREE_SHIPPING);
  if (!claim) return undefined;
  const giving = [...evidence.rules, ...subject.flatMap(({ facts }) => facts)].filter(
    (fact) => fact.text.search(FREE_SHIPPING) >= 0,
  );
  const isMet = ({ figures }: Fact): boolean => {
    const least = figures.find(({ unit }) => unit === "¥")?.amount ?? 0;
    const told = passed.flatMap(({ unit, amount }) => (unit === "¥" ? amount : []));
    return (
      /满|够|达到|以上|过了|再[买加]|包邮[门线的]|质量|错/.test(sentence) ||
      [0, ...told, ...subject.map(({ prices: [price = 0] }) => price)].some((amount) => amount >= least)
    );
  };
  return giving.some(isMet) ? undefined : claim[0];
};
