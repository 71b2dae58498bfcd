// A figure passes when the evidence holds it for the clause's subject, or it follows by plain arithmetic.
import type { ClaimKind } from "@/lib/protocol/trace";
import { TOPICS, topicsIn } from "@/lib/shop/knowledge/topics";
import { daysAfter } from "@/lib/shop/time";
import { COUNT, follows } from "./arithmetic";
import { type Evidence, type Fact, factOf } from "./evidence";
import { type Figure, figuresIn, says } from "./figures";
import { isNegated, pairsIn } from "./plain-text";
import { type Clause, type Thread, variantsMeant } from "./subjects";

/** A sentence under check. `passed` are the figures of the reply so far. */
export interface Scene {
  sentence: string;
  clauses: Clause[];
  evidence: Evidence;
  thread: Thread;
  passed: Figure[];
}

const SELLING =
  /(?:[售现原标单]价|价格|[手销动]价|卖|只要|仅需?|给您|就按|costs?|is)[是为仅只要就约:( ]{0,4}$/;
/** What stands before a figure that has been worked out. */
const WORKED =
  /(?:[共差省补多少加剩超贵轻重大小高低长短=≈均凑]|合计|总|便宜|就是|下来|一起|折合|相当|再买|less|more|total)\D{0,6}$/;
const LIMIT = /预算|您[说要的提]|以[内下上]|之内|左右|超|不|没|无法|未|按|符合|范围|价位|budget/;
/** A bare number up to this is a count, such as 3款, and claims nothing. */
const MOST_COUNT = 10;
/** A source's bare number from this up may be told with a unit. */
const LEAST_MEASURE = 20;
/** The work on a sentence grows with its figures, and on a figure with those before it. */
const MOST_FIGURES = 40;
const COUNTER = /^[件个款次色级核倍万像岁码号日盒罐袋包瓶条张双台]/;

/** The amounts of a figure's unit that a fact states. */
function amountsIn({ text, figures }: Fact, { unit, amount, written, text: said }: Figure): number[] {
  return figures.flatMap((other) => {
    // A column may leave out the 万 that its figures are always said with.
    if (!unit && `${other.text}万` === said && text[other.start - 1] === ":") return amount;
    // A price that a description quotes is evidence for nothing.
    if (
      other.unit === "¥" &&
      /价[格为是仅约:]{0,3}$/.test(text.slice(Math.max(0, other.start - 4), other.start))
    )
      return [];
    if (other.unit === unit) return other.amount;
    if (unit === "day" && other.unit === "hour") return other.amount / 24;
    // G is grams or gigabytes, and working days are told as days.
    if (!unit || /^(?:gb?gb?|dayworkday)$/.test(unit + other.unit))
      return other.written === written ? amount : [];
    const listed = /[×x+:]/.test(text.charAt(other.start - 1) + text.charAt(other.end));
    const fits =
      !other.unit && unit !== "¥" && (listed || other.written >= LEAST_MEASURE || other.written % 1 > 0);
    return fits && [written, amount].includes(other.written) ? amount : [];
  });
}

/** Whether a fact is about what the words are about: a fee for one thing says nothing of another. */
function bearsOn({ text }: Fact, words: string): boolean {
  if (topicsIn(words).some((topic) => TOPICS[topic].test(text))) return true;
  const own = text.replace(/价格|售价|一般|可以|[元块]/g, " ");
  return pairsIn(words).some((pair) => own.includes(pair));
}

/** A model number, a SKU, or an order's, parcel's or phone's number. A description is no evidence for the last. */
function isKnownCode(
  { text, start, end }: Figure,
  clause: Clause,
  { items, rules, records, typed, devicesIn }: Evidence,
): boolean {
  const bare = (words: string): string => words.toLowerCase().replace(/[^a-z\d]/g, "");
  const described = /^[\d-]+$/.test(text) ? [] : items.flatMap(({ facts }) => facts);
  const sources = [
    ...items.map(({ sku }) => sku),
    ...[...described, ...rules, ...records, ...typed].map((fact) => fact.text),
  ];
  const near = clause.text.slice(Math.max(0, start - 8), end + 8);
  const isDevice = text.length < 8 && devicesIn(near).some(({ status }) => status === "found");
  return /^\d[a-z]$/.test(text) || isDevice || sources.some((source) => bare(source).includes(bare(text)));
}

/** A date is in the evidence or, unless it is a day of arrival, is today or one of the two days after. */
function isKnownDate(
  { text }: Figure,
  clause: Clause,
  facts: Fact[],
  { rules, records, typed, today }: Evidence,
): boolean {
  const days = (/[送能]到|送达|到货/.test(clause.text) ? [] : [0, 1, 2]).map((after) =>
    factOf(daysAfter(today, after)),
  );
  return [...facts, ...rules, ...records, ...typed, ...days].some(({ figures }) =>
    figures.some((other) => other.text === text),
  );
}

function isGrounded(figure: Figure, clause: Clause, scene: Scene): boolean {
  const { sentence, clauses, evidence, thread, passed } = scene;
  const { unit, amount, text, start, end, sense } = figure;
  const { rules, records, typed } = evidence;
  // A specification may be told of any product that the sentence is about.
  const spoken = clauses
    .flatMap(({ subject }) => subject)
    .concat(clauses.some(({ names }) => names[0]) ? [] : thread.named);
  const facts = [...new Set(spoken)].flatMap((item) => item.facts);
  if (unit === "code") return isKnownCode(figure, clause, evidence);
  if (unit === "date") return isKnownDate(figure, clause, facts, evidence);
  const before = clause.text.slice(0, start);
  const isMoney = unit === "¥" || (!unit && !COUNTER.test(clause.text.slice(end)));
  const selling = isMoney && SELLING.test(before);
  // Where the record counts in the same measure word, as in 130件 or 9倍, the figure is one of those.
  const counter = unit ? "" : clause.text.charAt(end);
  const counted = facts.flatMap((fact) =>
    fact.figures.filter((other) => !other.unit && fact.text[other.end] === counter),
  );
  if (
    /[件倍级核]/.test(counter) &&
    counted[0] &&
    !WORKED.test(before) &&
    (amount > MOST_COUNT || counter !== "件")
  )
    return counted.some((other) => says(figure, other.amount));
  const isCount = /^[套人片层档支根]?$/.test(unit) && amount <= MOST_COUNT && amount % 1 === 0 && !selling;
  // 过两天 and 用一年 are ways of speaking, and a count of stock has its own rule.
  const isIdiom =
    /^[半一两]/.test(text) && /^(?:hour|day|month)$/.test(unit) && !/[保退换发到送]/.test(clause.text);
  if (isCount || isIdiom || (!isMoney && /库存|剩/.test(before))) return true;

  const readings = isMoney && !unit ? [figure, { ...figure, unit: "¥" }] : [figure];
  const stated = (some: Fact[]): number[] =>
    some.flatMap((fact) => readings.flatMap((each) => amountsIn(fact, each)));
  const question = typed.at(-1);
  // The clause's own topic comes first; without one, a figure is of whatever was last spoken of or asked.
  const topic = topicsIn(sentence)[0] ? sentence : `${thread.said} ${question?.text}`;
  const bearing = (some: Fact[]): number[] => stated(some.filter((fact) => bearsOn(fact, topic)));
  const earlier = clauses[clauses.indexOf(clause) - 1]?.text ?? "";
  // A price that stands alone is of the colour just named.
  const prices = isMoney
    ? variantsMeant(clause.subject, before || (/¥|元|[、和]/.test(earlier) ? "" : earlier)).flatMap(
        (item) => item.prices,
      )
    : [];
  const written = selling ? [] : [...(unit === "¥" ? bearing(facts) : stated(facts)), ...bearing(rules)];
  if ([...prices, ...written, ...stated(records)].some((actual) => says(figure, actual))) return true;

  // The shopper's own figure may be repeated as a limit, or denied, but not told of a product.
  const own = typed.flatMap((fact) =>
    fact.figures.flatMap((other) => (other.unit ? stated([{ ...fact, figures: [other] }]) : other.amount)),
  );
  const denied = isNegated(clause.text, start, end);
  const limits =
    denied ||
    (!selling && !/给您/.test(clause.text) && (LIMIT.test(clause.text) || !(isMoney || clause.names[0])));
  if (limits && (own.includes(amount) || (sense && denied))) return true;

  const lead = earlier + clause.text;
  if (
    (selling && !/合计|总|共|[两三四\d][件个]/.test(lead)) ||
    !(WORKED.test(before) || /合计|总|共|下来|就是/.test(lead) || COUNT.test(lead) || /[折%]/.test(unit))
  )
    return false;
  const named = [
    ...new Set([
      ...thread.named,
      ...(thread.named.some(({ family }) => family !== thread.named[0]?.family) ? [] : clause.subject),
    ]),
  ];
  const ofProducts = named.flatMap((item) => item.facts);
  const fees = /[费邮]|安装/.test(sentence)
    ? [...bearing(rules).slice(0, 4), ...bearing(ofProducts).slice(0, 4)]
    : [];
  const held = isMoney ? [...own.slice(-2), ...fees, ...stated(records)] : stated(ofProducts);
  return follows(figure, {
    held,
    named,
    isMoney,
    told: [...passed.slice(-MOST_FIGURES), ...(question?.figures ?? [])],
    words: `${sentence} ${question?.text}`,
  });
}

const KINDS: Record<string, ClaimKind> = {
  "¥": "amount",
  折: "discount",
  date: "date",
  day: "date",
  workday: "date",
  hour: "date",
  month: "date",
};

/** The first figure of a sentence that nothing supports. Those before it join `passed`. */
export function checkFigures(scene: Scene): { kind: ClaimKind; words: string } | undefined {
  const all = scene.clauses.flatMap((clause) => figuresIn(clause.text).map((figure) => ({ figure, clause })));
  if (all.length > MOST_FIGURES) return { kind: "number", words: "一句话里的数字太多" };
  // A total may come before its parts, so what fails is tried again once the rest is known.
  const doubted = all.filter(
    ({ figure, clause }) => !(isGrounded(figure, clause, scene) && scene.passed.push(figure)),
  );
  const failed = doubted.find(
    ({ figure, clause }) => !(isGrounded(figure, clause, scene) && scene.passed.push(figure)),
  );
  return failed && { kind: KINDS[failed.figure.unit] ?? "number", words: failed.figure.text };
}
