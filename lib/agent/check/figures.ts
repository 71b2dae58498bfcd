// The figures in a plain text. A reply and its evidence are read by the same rules, so that equal figures meet.
import { quantityOf, UNIT } from "@/db/shop/search/units";
import { parseNumber } from "@/lib/shop/language/numerals";

export interface Figure {
  text: string;
  start: number;
  end: number;
  /** `¥` for money, a base unit, `hour`, `day`, `workday`, `month`, `%` or `折`; empty for a bare number. `code` and `date` have no amount. */
  unit: string;
  amount: number;
  /** The number as it was written, in its own unit. */
  written: number;
  /** It stands for a range: 不到两百, 三百多, 约5斤. */
  sense?: "under" | "over" | "about";
}

const SPANS: Record<string, [unit: string, factor: number]> = {
  工作日: ["workday", 1],
  天: ["day", 1],
  周: ["day", 7],
  星期: ["day", 7],
  小时: ["hour", 1],
  月: ["month", 1],
  年: ["month", 12],
  "%": ["%", 1],
  折: ["折", 1],
};
const CURRENCY = "[欧美港日]?元|块(?=钱|\\d(?!\\d)|[^\\p{L}\\d]|$|[的就左以多来哦呢])|rmb|yuan|usd|dollars?";
const MONEY = new RegExp(`^(?:${CURRENCY})`, "u");
const NUMBER =
  "\\d+(?:\\.\\d+)?[千万]?|[一二两三四五六七八九十][零一二两三四五六七八九十百千万]{0,9}|半(?=年|个?月|个?小时)";
const UNITS = `${CURRENCY}|个?(?:${Object.keys(SPANS).join("|")})|${UNIT}`;
const FIGURE = new RegExp(
  [
    "(?:\\d{4}[-/年])?(?<month>\\d{1,2})(?:月|(?<=\\d{4}[-/]\\d{1,2})[-/])(?<day>\\d{1,2})(?![\\d个])[日号]?",
    "(?<phone>[48]00-\\d{3}-\\d{4}|0\\d{2,3}-\\d{7,8}|\\d{1,2}:\\d\\d|\\d{7,}(?![a-z\\d.]))",
    `(?<sign>[¥$€])?(?<!第|[a-z\\d.](?=\\d))(?<number>${NUMBER})(?<half>个半)?(?<more>多|来|出头)? ?(?:(?<unit>${UNITS})(?<dimes>(?<=块)\\d(?!\\d))?|(?=[-~到至](?:${NUMBER}) ?(?<shared>${UNITS}))|(?![a-z\\d]|\\.\\d))`,
    "(?<code>[a-z\\d]+(?:[-.][a-z\\d]+){0,6})",
  ].join("|"),
  "gu",
);
/** A figure in a unit that has no conversion here, as in 2500nit or 1.8ghz, is compared as a bare number. */
const FOREIGN_UNIT = /^(\d{3,6}|\d+\.\d+)[a-z]{2,4}$/;
const UNDER = /(?:不到|不超过?|不足|低于|最多|under )[¥]?$|^(?:以[内下]|之内)/;
const OVER = /(?:超过|高于|至少|over )[¥]?$|^以上/;
const ABOUT = /(?:约|大概|差不多|将?近|about )[¥]?$|^(?:左右|上下)/;

function senseOf(before: string, after: string, more?: string): Figure["sense"] {
  const either = (pattern: RegExp): boolean => pattern.test(`-${before}`) || pattern.test(`${after}-`);
  if (more || either(ABOUT)) return "about";
  return either(UNDER) ? "under" : either(OVER) ? "over" : undefined;
}

export function figuresIn(text: string): Figure[] {
  if (text.search(FIGURE) < 0) return [];
  return [...text.matchAll(FIGURE)].flatMap(({ 0: said, index: start, groups = {} }): Figure | [] => {
    const { month, day, phone, code, sign, number = "", half, more, dimes } = groups;
    const place = { text: said.trim(), start, end: start + said.length, amount: 0, written: 0 };
    if (month)
      return { ...place, text: `${Number(month)}-${Number(day)}`, unit: "date", written: Number(day) };
    const figure = Number(FOREIGN_UNIT.exec(code ?? "")?.[1]);
    if (figure) return { ...place, unit: "", amount: figure, written: figure };
    if (phone || code) return /\d/.test(said) ? { ...place, unit: "code" } : [];
    const spelled = (groups.unit ?? groups.shared ?? "").replace(/^个/, "");
    // 八五折 is 8.5折.
    const whole =
      number === "半" ? 0.5 : parseNumber(spelled === "折" ? number.replace(/^(\D)(\D)$/, "$1点$2") : number);
    if (whole === null) return [];
    if (spelled === "年" && whole > 1900) return { ...place, unit: "", amount: whole, written: whole };
    const written = whole + Number(dimes ?? 0) / 10 + (half ? 0.5 : 0);
    // 铺一块 and 充两块 count things.
    if (spelled === "块" && /^[一两]$/.test(number) && !dimes && text[place.end] !== "钱") return [];
    const money = sign || MONEY.test(spelled);
    const [span, factor = 1] = SPANS[spelled] ?? [];
    const quantity = money
      ? { unit: "¥", amount: written }
      : span
        ? { unit: span, amount: written * factor }
        : quantityOf(written, spelled);
    // A numeral is mostly part of a word, unless it is large or counts money or time.
    if (!/\d/.test(number) && !(money || span || /^.+[十百千万]/.test(number))) return [];
    const sense = senseOf(
      text.slice(Math.max(0, start - 6), start),
      text.slice(place.end, place.end + 2),
      more,
    );
    return { ...place, ...quantity, written, sense };
  });
}

/** How far off 约 may be, before a round figure and before any other. */
const ROUGHLY = { round: 0.15, exact: 0.03 };

/** Whether a figure is a true way to say an amount. */
export function says({ amount, sense }: Figure, actual: number): boolean {
  if (sense === "about")
    return (
      Math.abs(actual - amount) <=
        amount * (amount < 20 || amount % 10 === 0 ? ROUGHLY.round : ROUGHLY.exact) ||
      (amount % 10 === 0 && actual > amount && actual < amount + 10 ** Math.floor(Math.log10(amount)))
    );
  if (sense) return sense === "under" ? actual <= amount : actual >= amount;
  return Math.abs(actual - amount) < 0.006;
}
