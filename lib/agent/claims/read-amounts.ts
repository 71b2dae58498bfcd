import { parseNumber } from "@/lib/shop/language/numerals";
import { matchesOf } from "./plain-text";
import type { Span } from "./types";

export interface Amount extends Span {
  cents: number;
  /** The words since the previous amount, and those that follow. */
  before: string;
  after: string;
}

const HAN_DIGIT = "零〇一二两三四五六七八九壹贰叁肆伍陆柒捌玖";
// Bounded, or a model that repeats one numeral would cost the square of its length.
const HAN_NUMBER = `[${HAN_DIGIT}十拾][${HAN_DIGIT}十百千万拾佰仟]{0,30}(?:点[${HAN_DIGIT}]+)?`;
export const NUMBER = `(?:\\d+(?:,\\d{3}(?!\\d))*(?:\\.\\d+)?|${HAN_NUMBER})`;

const AMOUNT = new RegExp(
  `(?<sign>[¥$€£]|(?:rmb|cny|usd) ?|人民币)?(?<![\\d.第]|[a-z](?<!rmb|cny|usd))(?<figure>${NUMBER}(?:(?<=\\d)(?:[千万]\\d?|[kw](?![a-z])))?)` +
    `(?<unit>多?(?:[元块](?<dimes>[\\d${HAN_DIGIT}]\\d?)(?:[毛角]|(?![\\d.个件只支套起张盒罐斤条份台块包对双袋瓶米克g]))|元|圆(?!形)|块钱?|[毛角分]钱| ?(?:rmb|cny|yuan|usd|eur|dollars?|euros?|bucks)(?![a-z])|[美欧日港]元|美金|港币|英镑))?`,
  "g",
);
const PRICE_WORD =
  /(?:价格?|价钱|价位|售|卖|只要|仅需|只需|才|到手|合计|总计|共计?|总共|总额|小计|加起来|一起|下来|算您|收您?|便宜|贵|省下?|差|优惠|减|降|运费|邮费|预算|实付|支付|付|花|金额|退您?|补偿您?|满|=|\b(?:costs?|priced at|price is) ?)(?:\(元\))?(?:[是为在了要到至约仅只才就:~]|大概|大约|只有|低至|不到|一共|现在|目前|□)*$/;
/** What may follow a figure that has no unit. Anything else makes it a count or a measurement. */
const NO_UNIT =
  /^(?:$|[^\p{L}\d%/°×*":+.-]|[-+][¥\d]|\.(?!\d)|\/[个件套只]|[起就的即包哦啦呢呀哈吧了和与或到至多整减而但还也是能可对]|左右|以[内下上]|之[内间]|出头|上下|拿下|入手|带走|搞定|一[个件套只])/u;
const RANGE_TO_AMOUNT = new RegExp(`^(?:[-~–—到至+、/和])¥?${NUMBER}(?:元|块钱)`);
const RANGE_TO_MEASURE = new RegExp(`^(?:[-~–—到至多])(?:${NUMBER})?(?:[a-z天个小年件米克档种]|工作)`);

/** The sums of money in plain text. Counts, model numbers and measurements (5kg, 1/4, 4K) are not among them. */
export function readAmounts(text: string, mentionEnds: number[] = []): Amount[] {
  const amounts: Amount[] = [];
  for (const match of matchesOf(text, AMOUNT)) {
    const { sign, figure = "", unit = "", dimes } = match.groups ?? {};
    const [start, end] = [match.index, match.index + match[0].length];
    const previous = amounts.at(-1);
    const before = text.slice(previous?.end ?? 0, start);
    const after = text.slice(end);
    const value = parseNumber(figure);
    if (value === null) continue;

    const priced = PRICE_WORD.test(before);
    const standsAlone = NO_UNIT.test(after) && !RANGE_TO_MEASURE.test(after);
    let isMoney = Boolean(sign || unit);
    // 两块电池 counts batteries, and 一块 also means together.
    if (!sign && unit === "块" && value < 10) isMoney = priced && standsAlone;
    if (!isMoney && !unit && standsAlone && figure.length < 8 && (/\d/.test(figure) || value >= 10)) {
      const continues = previous !== undefined && /^[-~–—到至+、/和]$/.test(before);
      const gap =
        /(?:[:(|→」”\-—是要才的款版]|现在|目前|只有|的话|那款|这款)*$/.exec(before)?.[0].length ?? 0;
      const followsProduct =
        value >= 10 && !/[kw]$/.test(figure) && mentionEnds.some((at) => at >= start - gap && at <= start);
      const sold = value >= 10 && /^(?:就能|就可以|即可)?(?:拿下|入手|带走|到手|买到|搞定|包邮)/.test(after);
      isMoney = priced || continues || followsProduct || sold || RANGE_TO_AMOUNT.test(after);
    }
    if (!isMoney) continue;

    const scale = /^[毛角]钱/.test(unit) ? 10 : unit === "分钱" ? 1 : 100;
    const extra = dimes ? (parseNumber(dimes) ?? 0) * (dimes.length === 1 ? 10 : 1) : 0;
    amounts.push({
      start,
      end,
      cents: Math.round(value * scale) + extra,
      before,
      after: unit.startsWith("多") ? `多${after}` : after,
    });
  }
  return amounts;
}

/** Whether the amount is a floor to reach (满99包邮) rather than something to pay. */
export function isThreshold({ before, after }: Amount): boolean {
  return (
    /(?:满|超过|达到|不足|低于|不到|够|门槛是?)了?$/.test(before) ||
    /^(?:及?以[上下]|起?的?(?:包邮|免运费|免邮)(?:门槛|线|标准))/.test(after)
  );
}
