// A figure passes when the evidence holds it for the clause's subject, or it follows by plain arithmetic.
import type { ClaimKind } from "@/lib/protocol/trace";
import { TOPICS, topicsIn } from "@/lib/shop/knowledge/topics";
import { daysAfter } from "@/lib/shop/time";
import { COUNT, follows } from "./arithmetic";
import { type Evidence, type Fact, factOf, type Item } from "./evidence";
import { type Figure, figuresIn, says } from "./figures";
import { isNegated, pairsIn } from "./plain-text";
import { isMisplaced, labelOf, repeats, type Stated, statedIn } from "./stated";
import { type Clause, familyOf, type Thread, variantsMeant } from "./subjects";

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
  /(?:[共差省补多少加剩超贵轻重大小高低长短=≈均凑降余]|合计|总|便宜|就是|下来|一起|整套|折合|相当|再买|less|more|total)\D{0,6}$/;
const LIMIT = /预算|您[说要的提]|以[内下上]|之内|左右|[超比不没未按]|无法|符合|范围|价位|budget/;
/** A bare number up to this is a count, such as 3款, and claims nothing. */
const MOST_COUNT = 10;
/** The work on a sentence grows with its figures, and on a figure with those before it. */
const MOST_FIGURES = 40;
const COUNTER = /^[件个款次色级核倍万像岁码号日盒罐袋包瓶条张双台]/;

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
  { rules, records, typed, lastReply, today }: Evidence,
): boolean {
  const days = (/[送能]到|送达|到[货账]|签收/.test(clause.text) ? [] : [0, 1, 2]).map((after) =>
    factOf(daysAfter(today, after)),
  );
  return [...facts, ...rules, ...records, ...typed, lastReply, ...days].some(({ figures }) =>
    figures.some((other) => other.text === text),
  );
}

/** The listing that a figure stands against, as in 甲[A]99元 and 60升的甲[A]. It is that one's and no other's. */
function citedBy({ start, end }: Figure, { text, marks }: Clause): Item | undefined {
  if (/[都均各]|分别/.test(text)) return undefined;
  const before = marks.findLast(({ at }) => at <= start && /^[(:是]?$/.test(text.slice(at, start)));
  const after = marks.find(
    ({ at }) => at >= end && /^[^和与或比跟、加的选():]{0,10}$/.test(text.slice(end, at)),
  );
  return (before ?? after)?.item;
}

/** The shopper's own figure may be repeated as a limit, or denied, but not told of a product. */
function isRepeated(figure: Figure, clause: Clause, isMoney: boolean, own: number[]): boolean {
  const denied = isNegated(
    clause.text.replace(/不(?=[超到足]|[小大低高少多]于)/g, " "),
    figure.start,
    figure.end,
  );
  const isOffered = (isMoney && SELLING.test(clause.text.slice(0, figure.start))) || /给您/.test(clause.text);
  const limits = denied || (!isOffered && (LIMIT.test(clause.text) || !(isMoney || clause.names[0])));
  return limits && (own.includes(figure.amount) || (denied && !!figure.sense));
}

function isGrounded(figure: Figure, clause: Clause, scene: Scene, near: Figure[]): boolean {
  const { sentence, clauses, evidence, thread, passed } = scene;
  const { unit, amount, text, start, end } = figure;
  const { rules, records, typed } = evidence;
  const cited = citedBy(figure, clause);
  const last = clauses[clauses.indexOf(clause) - 1];
  // A sentence may give a specification before it names the product.
  const isNamed = clauses.slice(0, clauses.indexOf(clause) + 1).some(({ marks }) => marks[0]);
  const loosely = [
    ...clauses.flatMap(({ subject }) => subject),
    ...(clauses.some(({ names }) => names[0]) ? [] : thread.named),
  ];
  const spoken = cited
    ? familyOf(evidence, [cited])
    : isNamed
      ? [...clause.subject, ...(start < (clause.marks[0]?.at ?? 0) ? (last?.subject ?? []) : [])]
      : loosely;
  const facts = [...new Set(spoken)].flatMap((item) => item.facts);
  if (unit === "code") return isKnownCode(figure, clause, evidence);
  if (unit === "date") return isKnownDate(figure, clause, facts, evidence);
  const before = clause.text.slice(0, start);
  // A number that follows a name in Latin letters is a model's, as in iphone 15.
  const model = !unit && /[a-z]{2,12} ?$/.exec(before)?.[0].trim();
  if (model && typed.some((fact) => fact.text.replaceAll(" ", "").includes(model + text))) return true;
  const isMoney = unit === "¥" || (!unit && !COUNTER.test(clause.text.slice(end)));
  const selling = isMoney && SELLING.test(before);
  // Where the record counts the same thing, as in 130件, 9倍 or 2片引磁片, the figure is one of those.
  const counts = /^(?:[倍级核]|\p{Script=Han}{3})/u.exec(clause.text.slice(end))?.[0];
  const counter = !unit && amount > MOST_COUNT && clause.text[end] === "件" ? "件" : counts;
  const counted = facts.flatMap((fact) =>
    fact.figures.filter(
      (other) => counter && other.unit === unit && fact.text.startsWith(counter, other.end),
    ),
  );
  const isSmall = /^[套人片层档支根]?$/.test(unit) && amount <= MOST_COUNT && amount % 1 === 0;
  if (counted[0] && (isSmall || !unit) && !WORKED.test(before))
    return counted.some((other) => says(figure, other.amount));
  const isCount = isSmall && !selling && !/^(?:[平立]方|分[钟贝]|秒|度|°)/.test(clause.text.slice(end));
  // 过两天 and 用一年 are ways of speaking, and a count of stock has its own rule.
  const isIdiom =
    /^[半一两]/.test(text) && /^(?:hour|day|month)$/.test(unit) && !/[保退换发到送]/.test(clause.text);
  if (isCount || isIdiom || (!isMoney && /库存|剩/.test(before))) return true;

  const readings = isMoney && !unit ? [figure, { ...figure, unit: "¥" }] : [figure];
  const stated = (some: Fact[]): Stated[] => readings.flatMap((each) => statedIn(some, each));
  const amounts = (some: Fact[]): number[] => stated(some).map((each) => each.amount);
  const question = typed.at(-1);
  // The clause's own topic comes first; without one, a figure is of whatever was last spoken of or asked.
  const topic = topicsIn(sentence)[0] ? sentence : `${thread.said} ${question?.text}`;
  const bearing = (some: Fact[]): Fact[] => some.filter((fact) => fact.figures[0] && bearsOn(fact, topic));
  const earlier = last?.text ?? "";
  // A price that stands alone is of the variant just named.
  const priced = variantsMeant(
    cited ? spoken : clause.subject,
    before || (/¥|元|[、和]/.test(earlier) ? "" : earlier),
  );
  const prices = isMoney ? priced.flatMap((item) => item.prices) : [];
  if ([...prices, ...(cited ? [] : amounts(records))].some((actual) => says(figure, actual))) return true;
  // A fee or a period for one thing says nothing of another.
  const sources = [...(KINDS[unit] ? bearing(facts) : facts), ...(cited ? [] : bearing(rules))];
  const written = selling ? [] : stated(sources);
  const lead = `${earlier},${clause.text}`;
  const label = labelOf(factOf(lead), {
    ...figure,
    start: start + earlier.length + 1,
    end: end + earlier.length + 1,
  });
  const about = `${clause.subject.slice(0, 1).map(({ name, category }) => name + category)} ${question?.text}`;
  const isAgain = passed.some((other) => other.unit === unit && other.amount === amount);
  const isStated = (some: Stated[]): boolean => some.some((each) => repeats(figure, each));
  // What is said of all that a sentence cites is not contradicted by any.
  const all = /都|均/.test(before) ? clauses.flatMap(({ marks }) => marks.map(({ item }) => item)) : [];
  const differs = all
    .map((item) => stated(familyOf(evidence, [item]).flatMap((one) => one.facts)))
    .some((some) => unit && !isMoney && some[0] && !isStated(some) && !isStated(stated(rules)));
  if (isStated(written) && !differs && (isAgain || !isMisplaced(figure, label, about, written))) return true;

  const own = typed.flatMap((fact) => [
    ...amounts([fact]),
    ...fact.figures.flatMap((other) =>
      other.unit ? [] : other.written === figure.written ? amount : other.amount,
    ),
  ]);
  if (isRepeated(figure, clause, isMoney, own)) return true;

  const isWorked =
    WORKED.test(before) || /合计|总|共|下来|就是/.test(lead) || COUNT.test(lead) || /[折%]/.test(unit);
  const isRate = clause.text[end] === "/" && !/[均合]/.test(before);
  if (!isWorked || isRate || (selling && !/合计|总|共|[两三四\d][件个]/.test(lead))) return false;
  // With fewer than two products named, one is set against those at hand.
  const goods = [...(thread.mentions[1] ? [] : [evidence.atHand, clause.subject]), ...thread.mentions];
  const ofGoods = goods.flat().flatMap((item) => item.facts);
  const charges = [...amounts(bearing(rules)).slice(0, 4), ...amounts(bearing(ofGoods)).slice(0, 4)];
  return follows(figure, isMoney, {
    held: isMoney
      ? [...(/邮|费/.test(sentence) ? charges : []), ...own.slice(-2), ...amounts(records)]
      : [...amounts(ofGoods), ...own],
    fees: isMoney && /费|安装/.test(sentence) ? charges : [],
    goods,
    told: [...(question?.figures ?? []), ...passed.slice(-MOST_FIGURES)],
    near: near.filter((other) => passed.includes(other)),
    earlier: evidence.lastReply.figures,
    before,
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
  const near = all.map(({ figure }) => figure);
  const fails = ({ figure, clause }: (typeof all)[number]): boolean =>
    !(isGrounded(figure, clause, scene, near) && scene.passed.push(figure));
  // A total may come before its parts, so what is worked out is tried last, and again once the rest is known.
  const isLate = ({ figure, clause }: (typeof all)[number]): number =>
    Number(WORKED.test(clause.text.slice(0, figure.start)));
  const failed = all
    .toSorted((a, b) => isLate(a) - isLate(b))
    .filter(fails)
    .find(fails);
  return failed && { kind: KINDS[failed.figure.unit] ?? "number", words: failed.figure.text };
}
