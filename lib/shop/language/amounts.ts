import type { PriceRange } from "@/db/schema/shop/product-query";
import { normalize } from "@/db/shop/search/normalize";
import { COUNTERS, quantityOf, UNIT } from "@/db/shop/search/units";
import { parseNumber } from "./numerals";

/** A number as people say one, with the words that bound it: 三百以内, 至少16升, 两三百, 一米八. */
export interface Amount {
  start: number;
  end: number;
  low: number;
  high: number;
  /** As written; `low` and `high` are not yet in its base unit. */
  unit?: string;
  sense: "most" | "least" | "about" | "range" | "exact";
  /** A currency or a word for price makes it money. A budget is money that one is glad to stay under. */
  money?: "price" | "budget";
}

const ROUGHLY = 0.2;
const MOST_YUAN = 1e9;
/** Bounded, because several may meet, and a long run of spaces would be shared among them in every way. */
const GAP = "\\s{0,4}";
const DIGIT = "[一二两三四五六七八九]";
const NUMBER = `(?:\\d{1,9}(?:,\\d{3})?(?:\\.\\d{1,4})?(?:[k千万百]\\d?(?![a-z克瓦]))?|[一二两三四五六七八九十](?:[零二两三四五六七八九十百千万]|一(?![下内])){0,9}(?:点[一二三四五六七八九]{1,2})?|[百千万](?=[元来把]))`;
const CURRENCY = "(?:[块元]钱?|快(?=钱|以|左右)|rmb|yuan)";
const PRICE_WORD = "(?:预算|价[格位钱]|总价|budget(?: is| of)?)";
const AT_MOST =
  "(?:[不别][要能想]?(?:超过?|[高大多]于|过)|[低少小]于|不到|只[能有]花?|[最至顶]多[出给花]?|最高|撑死|上限|控制在|[加压提降宽]到|under|below|less than|within|up to|<=?|≤)";
const AT_LEAST =
  "(?:[不别][要能]?[低少小]于|(?:[至最]少|最低|起码)[要得]?有?|[高大]于|超过|over|above|at least|>=?|≥)";

const AMOUNT = new RegExp(
  `(?<topic>${PRICE_WORD}[\\s:就是在有为只改成]{0,4})?(?<about>(?:大[概约]|差不多|around|about)在?${GAP})?` +
    `(?:(?<least>${AT_LEAST})|(?<most>${AT_MOST}))?${GAP}(?<sign>[¥$]${GAP})?(?:(?<![a-z\\d.*第]|[a-z\\d][-/])|(?<=[a-z])(?=${DIGIT}{1,2}[百千万]))` +
    `(?:(?<first>${DIGIT})(?<second>${DIGIT})(?<scale>[十百千万])|(?<low>${NUMBER})(?:(?:${CURRENCY}|${UNIT})?${GAP}(?:到|至|[-~—]{1,2}|to)${GAP}¥?(?<high>${NUMBER}))?)` +
    `(?<more>[多来把]|出头)?(?:${GAP}(?<currency>${CURRENCY})|\\s?(?<unit>${UNIT})(?<tenths>(?<=米)[一二三四五六七八九\\d])?|(?![a-z\\d*/]))` +
    `(?:${GAP}(?<tail>(?:左右)?(?:[及或]?[以之一][内里下上]|封顶|往[上下]|起步?)|内(?!\\p{Script=Han}?[存衣径胆置])|左右|上下|之间|的?(?:预算|价位)))?(?<barred>的就?(?:别|不[要看考]))?`,
  "gu",
);

type Groups = Partial<Record<string, string>>;

function endsOf({ first, second, scale, low = "", high, tenths }: Groups): number[] {
  const number = (text: string): number | null => parseNumber(text.replace(/^(?=[百千万])/, "一"));
  // In 三到五百 and 1-2k the scale belongs to both ends.
  const shared =
    high && !/[十百千万k]/.test(low) && (number(low) ?? 0) < 10 ? /[百千万k]$/.exec(high)?.[0] : "";
  const written = first ? [first + scale, `${second}${scale}`] : [low + (shared ?? ""), high ?? []].flat();
  const ends = written.flatMap((text) => number(text) ?? []);
  const fraction = tenths ? (number(tenths) ?? 0) / 10 : 0;
  return ends.length < written.length ? [] : ends.map((end) => end + fraction).sort((a, b) => a - b);
}

function senseOf({ most, least, about, tail = "", barred }: Groups, isRange: boolean): Amount["sense"] {
  if (barred) return least || /上$/.test(tail) ? "most" : "least";
  if (most || /[内里顶]|[以之一往]下/.test(tail)) return "most";
  if (least || /[以之往]上|起/.test(tail)) return "least";
  if (isRange) return "range";
  return about || /左右|上下/.test(tail) ? "about" : "exact";
}

/** Every amount in a normalized text. 一套, and a small numeral that is part of a word, are left out. */
export function readAmounts(text: string): Amount[] {
  return [...text.matchAll(AMOUNT)].flatMap(({ 0: said, index, groups = {} }) => {
    const { topic = "", tail = "", sign, currency, more } = groups as Groups;
    let [low, high = low] = endsOf(groups);
    let { unit } = groups as Groups;
    if (!low || !high || high > MOST_YUAN) return [];
    if (more) high = low + 10 ** Math.floor(Math.log10(low));
    const sense = senseOf(groups, low < high);
    const isBare = sense === "exact" && !unit && !currency;
    const [before, after] = [text.slice(0, index), text.slice(index + said.length)];
    // 价格一样 holds no number, 快八十了 is an age, and 差一千块 is a difference: none asks for anything.
    if (isBare && ((high === 1 && said.endsWith("一")) || (!topic && after.startsWith("了")))) return [];
    if (!topic && !tail && !groups.most && /[差贵省]了?$/.test(before)) return [];
    if (unit === "w" && high < 10 && (topic || sense !== "exact"))
      [low, high, unit] = [low * 1e4, high * 1e4, undefined];
    const priced =
      !unit &&
      (topic ||
        sign ||
        /预算|价位/.test(tail) ||
        (currency && (high >= 20 || currency !== "块" || sense !== "exact")));
    const budget = /预算|budget/.test(topic + tail) && !groups.high;
    const counts = unit
      ? COUNTERS.includes(unit) && high < 3 && unit !== "人"
      : !/\d/.test(said) && high < 20;
    if (!priced && (currency || counts)) return [];
    const start = index + said.length - said.trimStart().length;
    const money = priced ? (budget ? "budget" : "price") : undefined;
    return { start, end: index + said.length, low, high, unit, sense, money };
  });
}

/** The amounts that it allows, in the base unit. `slack` is the share by which an exact figure may be off. */
export function limitsOf({ low, high, unit, sense }: Amount, slack = 0): { min?: number; max?: number } {
  const [min, max] = [quantityOf(low, unit).amount, quantityOf(high, unit).amount];
  const give = { about: ROUGHLY, exact: slack, range: 0, most: 0, least: 0 }[sense];
  return {
    min: sense === "most" ? undefined : min * (1 - give),
    max: sense === "least" ? undefined : max * (1 + give),
  };
}

export function priceRangeOf(amount: Amount): PriceRange {
  const { min, max } = limitsOf(amount);
  // Someone who names one sum, or a rough budget, does not mind paying less.
  const floor =
    amount.sense === "exact" || (amount.money === "budget" && amount.sense !== "least") ? undefined : min;
  return {
    ...(floor !== undefined && { minPriceCents: Math.round(floor * 100) }),
    ...(max !== undefined && { maxPriceCents: Math.round(max * 100) }),
  };
}

/** The last sum of money that a text plainly gives. */
export function readBudget(text: string): PriceRange | undefined {
  const amount = readAmounts(normalize(text)).findLast(({ money }) => money);
  return amount && priceRangeOf(amount);
}
