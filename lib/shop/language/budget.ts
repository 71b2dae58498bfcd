import { normalize } from "./normalize";
import { parseNumber } from "./numerals";

export interface Budget {
  minPriceCents?: number;
  maxPriceCents?: number;
  /** The words that said so, as they stand in the normalized text. */
  said: string;
}

const ROUGHLY = 0.2;
const MOST_YUAN = 1e12;
/** Bounded, because several may meet, and a long run of spaces would be shared among them in every way. */
const GAP = "\\s{0,8}";
const DIGIT = "[一二两三四五六七八九]";
const NUMBER = `(?:\\d+(?:,\\d{3})*(?:\\.\\d+)?(?:[kw千万百]\\d?(?![a-z]))?|[一二两三四五六七八九十][零一二两三四五六七八九十百千万]*|[百千万](?=元))`;
const CURRENCY = "(?:块钱|元钱|元|块|rmb|r(?![a-z\\d])|yuan|cny|人民币)";
const PRICE_WORD = "(?:预算|价格|价位|价钱|总价|售价|budget(?: is| of)?)";
const AT_MOST =
  "(?:不要?能?想?超过|别超过?|不超|不高于|不大于|低于|少于|小于|不到|别过|只[能有]花?|放宽到|最多(?:[出给花]到?)?|至多|最高|顶多|撑死|上限|控制在|[加压提降]到|under|below|less than|within|up to|at most|max|<=?|≤)";
const AT_LEAST = "(?:不低于|不少于|至少|最少|起码|高于|大于|超过|over|above|more than|at least|>=?|≥)";
const ABOUT = "(?:大概|大约|差不多|约|around|about)";
const MEASURE =
  "[a-z%°岁天日月年周号件个只张片支条根套双包袋盒瓶罐克斤两吨升毫米厘寸英平瓦伏安度码人次分秒小倍级页粒公千万百]";

const AMOUNT = new RegExp(
  `(?<topic>${PRICE_WORD}[\\s:]{0,8}(?:只有|就|是|在|有|为|改成|提到|加到|降到|提高到)?${GAP})?(?<about>${ABOUT}在?${GAP})?` +
    `(?:(?<most>${AT_MOST})|(?<least>${AT_LEAST})|between)?${GAP}(?<sign>[¥$]${GAP})?(?<![a-z\\d.]|[a-z\\d][-/])` +
    `(?:(?<first>${DIGIT})(?<second>${DIGIT})(?<unit>[十百千万])|(?<low>${NUMBER})(?:${GAP}${CURRENCY}?${GAP}(?<dash>到|至|[-~～—]+|to|and)${GAP}¥?(?<high>${NUMBER}))?)` +
    `(?<more>多|来|出头)?(?<currency>${GAP}${CURRENCY})?(?<tail>${GAP}(?:(?:左右)?(?:以内|封顶)|打住|之内|以里|以下|之下|内(?![存衣裤径胆置])|以上|往上|起步?|左右|上下|之间|的?(?:预算|价位)|or less|的就?(?:别|不要|不看|不考虑)))?`,
  "g",
);

type Groups = Partial<Record<string, string>>;

/** The amount or the two ends of a range, in yuan. */
function amountsOf({ first, second, unit, low = "", high }: Groups): number[] | null {
  const number = (text: string): number | null => parseNumber(text.replace(/^(?=[百千万])/, "一"));
  // In 三到五百 and 1-2k the unit belongs to both ends.
  const shared =
    high && !/[十百千万kw]/.test(low) && (number(low) ?? 0) < 10 ? (/[百千万kw]$/.exec(high)?.[0] ?? "") : "";
  const written = first ? [`${first}${unit}`, `${second}${unit}`] : [low + shared, ...(high ? [high] : [])];
  const amounts = written.flatMap((text) => number(text) ?? []);
  return amounts.length === written.length ? amounts.sort((a, b) => a - b) : null;
}

/** Whether the words around a number make it a price rather than a size, a count or a model. */
function isPrice(groups: Groups, top: number, after: string): boolean {
  const { topic, about, most, least, sign, first, low = "", dash, more, currency, tail } = groups;
  if (!currency && !tail && new RegExp(`^${MEASURE}`).test(after)) return false;
  if (topic || sign || /预算|价位/.test(tail ?? "")) return true;
  const qualified = most || least || about || tail;
  const money = currency && (top >= 20 || currency.trim() !== "块");
  if (money)
    return (
      Boolean(qualified || first || dash || more) || /^(?:$|\s*[的能可够买给配想帮吧呢啊,.。?!])/.test(after)
    );
  if (top < 20 || /w/.test(low) || /^[48]k$/.test(low)) return false;
  if (qualified) return top < 1e6;
  return Boolean(first) || (Boolean(more || /[到至]/.test(dash ?? "")) && /^(?:$|[的\s,.。?!])/.test(after));
}

function limitsOf(groups: Groups, low: number, high: number): [number | undefined, number | undefined] {
  const { topic = "", about, most, least, more, tail = "" } = groups;
  if (most || /[内里]|[以之]下|封顶|打住|less|别|不/.test(tail)) return [undefined, high];
  if (least || /[以往]上|起/.test(tail)) return [low, undefined];
  let [min, max]: [number | undefined, number] = [low < high ? low : undefined, high];
  if (more) [min, max] = [low, low + 10 ** Math.floor(Math.log10(low))];
  else if (low === high && (about || /左右|上下/.test(tail)))
    [min, max] = [low * (1 - ROUGHLY), low * (1 + ROUGHLY)];
  // Someone who names a rough budget does not mind paying less.
  return [/预算|budget/.test(topic + tail) && !groups.dash ? undefined : min, max];
}

/** The price limits in a sentence, as people say them: 三百以内, 两三百, 1k左右, 不超过五百块. Null when it has none. */
export function readBudget(text: string): Budget | null {
  const normalized = normalize(text);
  let limits: Omit<Budget, "said"> = {};
  let [start, lastEnd] = [0, Number.NEGATIVE_INFINITY];
  for (const match of normalized.matchAll(AMOUNT)) {
    const groups: Groups = match.groups ?? {};
    const end = match.index + match[0].length;
    const [low, high = low] = amountsOf(groups) ?? [];
    if (!low || !high || high > MOST_YUAN || !isPrice(groups, high, normalized.slice(end))) continue;
    const [min, max] = limitsOf(groups, low, high);
    // 200以上500以下 is one budget; any other later figure corrects the earlier one.
    if (match.index - lastEnd > 1) [limits, start] = [{}, match.index];
    if (min !== undefined) limits.minPriceCents = Math.round(min * 100);
    if (max !== undefined) limits.maxPriceCents = Math.round(max * 100);
    lastEnd = end;
  }
  return lastEnd < 0 ? null : { ...limits, said: normalized.slice(start, lastEnd).trim() };
}
