// A figure passes when the evidence holds it for the clause's subject, or it follows by plain arithmetic.

import type { ClaimKind } from "@/lib/protocol/trace";
import { TOPICS, topicsIn } from "@/lib/shop/knowledge/topics";
import { COUNT, follows, isSumOfTwo } from "./arithmetic";
import { isKnownCode, isKnownDate } from "./check-codes";
import { isOfferFigure } from "./check-offers";
import { type Fact, factOf, type Item } from "./evidence";
import { type Figure, figuresIn, says } from "./figures";
import { mayHaveSource } from "./loose-reading";
import { isNegated, pairsIn } from "./plain-text";
import type { Fault, Scene } from "./scene";
import { isMisplaced, labelOf, repeats, type Stated, statedIn } from "./stated";
import { type Clause, familyOf, variantsMeant } from "./subjects";

const SELLING =
  /(?:[售现原标单]价|价格|[手销动]价|卖|只要|仅需?|给您|就按|costs?|is)[是为仅只要就约:( ]{0,4}$/;
const PAYABLE = /(?:到手|[券折]后|优惠后)价?[是为仅只要就约:( ]{0,4}$/;
/** What stands before a figure that has been worked out. */
const WORKED =
  /(?:[共差省补多少加剩超贵轻重大小高低长短=≈均凑降余]|合计|总|便宜|就是|下来|一起|整套|折合|相当|再买|less|more|total)\D{0,6}$/;
const LIMIT = /预算|您[说要的提]|以[内下上]|之[内间]|左右|[超比不没未按]|无法|符合|范围|价位|budget/;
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

/** The listing that a figure stands against, as in 甲[A]99元 and 60升的甲[A]. It is that one's and no other's. */
function citedBy({ start, end }: Figure, { text, marks }: Clause): Item | undefined {
  if (/[都均各]|分别/.test(text)) return undefined;
  const before = marks.findLast(({ at }) => at <= start && /^[(:是]?$/.test(text.slice(at, start)));
  const after = marks.find(
    ({ at }) => at >= end && /^[^和与或比跟、加的选():]{0,10}$/.test(text.slice(end, at)),
  );
  return (before ?? after)?.item;
}

/** A figure in its place. */
interface Claim {
  figure: Figure;
  clause: Clause;
  scene: Scene;
  /** The clause before, and this one up to the figure. */
  earlier: string;
  before: string;
  cited?: Item;
  /** The records that it may be from. */
  facts: Fact[];
  isMoney: boolean;
  selling: boolean;
  stated(facts: Fact[]): Stated[];
  /** Those on the sentence's own topic; without one, on whatever was last spoken of or asked. */
  bearing(facts: Fact[]): Fact[];
}

function claimOf(figure: Figure, clause: Clause, scene: Scene): Claim {
  const { sentence, clauses, evidence, thread } = scene;
  const at = clauses.indexOf(clause);
  const cited = citedBy(figure, clause);
  // Until a sentence has cited a product, a specification may be of any that it goes on to name.
  const around = clauses.slice(0, at + 1).some(({ marks }) => marks[0])
    ? clauses.slice(Math.max(0, figure.start < (clause.marks[0]?.at ?? 0) ? at - 1 : at), at + 1)
    : [...clauses, { subject: clauses.some(({ names }) => names[0]) ? [] : thread.named }];
  const spoken = cited
    ? familyOf(evidence, [cited])
    : [...around.flatMap(({ subject }) => subject), ...clause.possible];
  const before = clause.text.slice(0, figure.start);
  const isMoney = figure.unit === "¥" || (!figure.unit && !COUNTER.test(clause.text.slice(figure.end)));
  const readings = isMoney && !figure.unit ? [figure, { ...figure, unit: "¥" }] : [figure];
  const topic = topicsIn(sentence)[0] ? sentence : `${thread.said} ${evidence.typed.at(-1)?.text}`;
  return {
    ...{ figure, clause, scene, before, cited, isMoney },
    earlier: clauses[at - 1]?.text ?? "",
    facts: [...new Set(spoken)].flatMap((item) => item.facts),
    selling: isMoney && SELLING.test(before),
    stated: (facts) => readings.flatMap((each) => statedIn(facts, each)),
    bearing: (facts) => facts.filter((fact) => fact.figures[0] && bearsOn(fact, topic)),
  };
}

const amountsIn = ({ stated }: Claim, facts: Fact[]): number[] => stated(facts).map(({ amount }) => amount);

/** Undefined unless the figure is a count, or a way of speaking, and so needs no other evidence. */
function isTrueCount({
  figure,
  clause: { text },
  before,
  facts,
  selling,
  isMoney,
}: Claim): boolean | undefined {
  const { unit, amount } = figure;
  const after = text.slice(figure.end);
  const isSmall = /^[套人片层档支根]?$/.test(unit) && amount <= MOST_COUNT && amount % 1 === 0;
  // Where the record counts the same thing, as in 130件, 9倍 or 2片引磁片, the figure is one of those.
  const counter = (isSmall ? /^(?:[倍级核]|\p{Script=Han}{3})/u : /^(?:[倍级核件]|\p{Script=Han}{2})/u).exec(
    after,
  );
  const counted = facts.flatMap((fact) =>
    fact.figures.filter(
      (other) => counter && other.unit === unit && fact.text.startsWith(counter[0], other.end),
    ),
  );
  if (counted[0] && (isSmall || !unit) && !WORKED.test(before))
    return counted.some((other) => says(figure, other.amount));
  // 过两天 and 用一年 are ways of speaking, and a count of stock has its own rule.
  const isIdiom =
    /^[半一两]/.test(figure.text) && /^(?:hour|day|month)$/.test(unit) && !/[保退换发到送约内]/.test(text);
  const isSpecified =
    /[人档层]/.test(unit) && facts.some(({ figures }) => figures.some((other) => other.unit === unit));
  const isCount = isSmall && !isSpecified && !selling && !/^(?:[平立]方|分[钟贝]|[秒度°])/.test(after);
  const isDoubted = unit !== "¥" && /是否|不能?确定/.test(text);
  return isCount || isIdiom || isDoubted || (!isMoney && /库存|剩/.test(before)) || undefined;
}

/** A price is of the variant that is named, else of the listing that is cited, else of any that may be meant. */
function isPrice({ figure, clause, scene, cited, before, earlier, isMoney, selling }: Claim): boolean {
  const family = cited
    ? familyOf(scene.evidence, [cited])
    : /刚才|之前|另有|元的那[款个台]/.test(clause.text + earlier) && !clause.marks[0]
      ? scene.evidence.items
      : clause.subject;
  const named = variantsMeant(family, before || (/¥|元|[、和]/.test(earlier) ? "" : earlier));
  const isExact = cited && named.includes(cited) && !/起|最低/.test(clause.text) && !figure.sense;
  const meant = isExact ? named.filter(({ name }) => name === cited.name) : named;
  const isOfToday = selling && !/[原标]价\D{0,4}$/.test(before);
  const told = ({ prices, payable, onSale }: Item): number[] => {
    if (PAYABLE.test(before)) return [payable];
    // A list price, which comes second, is not what it sells for.
    const own = isOfToday && onSale ? prices.toSpliced(1, 1) : prices;
    return selling && !/优惠|[券折减]|活动|到手/.test(scene.sentence) ? own : [...own, payable];
  };
  return isMoney && meant.some((item) => told(item).some((price) => says(figure, price)));
}

function isWritten(claim: Claim): boolean {
  const { figure, clause, scene, cited, facts, earlier, before, stated, bearing } = claim;
  const { evidence, clauses, passed } = scene;
  const has = (some: Stated[]): boolean => some.some((each) => repeats(figure, each));
  if (!cited && amountsIn(claim, evidence.records).some((amount) => says(figure, amount))) return true;
  // A fee or a period for one thing says nothing of another.
  const written = stated([
    ...(KINDS[figure.unit] ? bearing(facts) : facts),
    ...(cited ? [] : bearing(evidence.rules)),
  ]);
  if (claim.selling || PAYABLE.test(before) || !has(written)) return false;
  // A measure that is told of all that a sentence cites is not contradicted by any.
  const citing = clauses.slice(0, clauses.indexOf(clause) + 1).findLast(({ marks }) => marks[0]);
  const all = (/[都均].{0,2}$/.test(before) && !KINDS[figure.unit] && citing?.marks) || [];
  const each = all.map(({ item }) => stated(familyOf(evidence, [item]).flatMap((one) => one.facts)));
  if (figure.unit && each.some((some) => some[0] && !has(some))) return false;
  // The words that lead up to a further figure are that one's.
  const after = clause.text.slice(figure.end).replace(/[加和与或再].*\d.*|\(.*/, "");
  const label = labelOf(factOf(`${earlier},${before}${figure.text}${after}`), {
    ...figure,
    start: figure.start + earlier.length + 1,
  });
  const about = `${clause.subject[0]?.name}${clause.subject[0]?.category} ${evidence.typed.at(-1)?.text}`;
  const isAgain = passed.some(({ unit, amount }) => unit === figure.unit && amount === figure.amount);
  return isAgain || !isMisplaced(figure, label, about, written);
}

/** The shopper's figures. One that was typed bare may be given its unit. */
const typedIn = (claim: Claim): number[] =>
  claim.scene.evidence.typed.flatMap((fact) => [
    ...amountsIn(claim, [fact]),
    ...fact.figures.flatMap(({ unit, written, amount }) =>
      unit ? [] : written === claim.figure.written ? claim.figure.amount : amount,
    ),
  ]);

/** The shopper's own figure may be repeated as a limit, or denied, but not told of a product. */
function isRepeated(claim: Claim): boolean {
  const { figure, clause, scene, isMoney, selling } = claim;
  const denied = isNegated(
    clause.text.replace(/不(?=[超到足]|[小大低高少多]于)/g, " "),
    figure.start,
    figure.end,
  );
  // A bare number that is denied is a model's, as in 没有iphone 15.
  if (denied && !figure.unit && scene.evidence.typed.some(({ text }) => text.includes(figure.text)))
    return true;
  const isLimit =
    !selling && !/给您/.test(clause.text) && (LIMIT.test(clause.text) || !(isMoney || clause.names[0]));
  return ((denied || isLimit) && typedIn(claim).includes(figure.amount)) || (denied && !!figure.sense);
}

function isWorkedOut(claim: Claim, near: Figure[]): boolean {
  const { figure, clause, scene, before, earlier, isMoney, selling, bearing } = claim;
  const { sentence, evidence, thread, passed } = scene;
  const lead = earlier + clause.text;
  const isWorked =
    WORKED.test(before) || /合计|总|共|下来|就是|所以/.test(lead) || COUNT.test(lead) || figure.unit === "折";
  const isRate = clause.text[figure.end] === "/" && !/[均合]/.test(before);
  // Only code knows which promotions apply to several things, so what they come to is never worked out here.
  if (PAYABLE.test(before) && evidence.promotions[0]) return false;
  const terms = near.filter((other) => other !== figure && passed.includes(other));
  if (!isWorked && !isRate && !selling && !claim.cited) return isSumOfTwo(figure, terms);
  if (!isWorked || isRate || (selling && !/合计|总|共|[两三四\d][件个]/.test(lead))) return false;
  // With fewer than two products named, one is set against those at hand.
  const goods = [...(thread.mentions[1] ? [] : [evidence.atHand, clause.subject]), ...thread.mentions];
  const ofGoods = goods.flat().flatMap((item) => item.facts);
  const charges = [evidence.rules, ofGoods].flatMap((facts) => amountsIn(claim, bearing(facts)).slice(0, 4));
  const question = evidence.typed.at(-1);
  const money = [
    ...(/费/.test(sentence) || (/邮/.test(sentence) && !/共|合计/.test(before)) ? charges : []),
    ...typedIn(claim).slice(-2),
    ...amountsIn(claim, evidence.records),
  ];
  return follows(figure, isMoney, {
    held: isMoney ? money : [...amountsIn(claim, ofGoods), ...typedIn(claim)],
    fees: isMoney && /费|安装/.test(sentence) ? charges : [],
    goods,
    told: [...(question?.figures ?? []), ...passed.slice(-MOST_FIGURES)],
    near: terms,
    earlier: evidence.lastReply.figures,
    before,
    words: `${sentence} ${question?.text}`,
  });
}

function isGrounded(figure: Figure, clause: Clause, scene: Scene, near: Figure[]): boolean {
  if (figure.unit === "code") return isKnownCode(figure, clause, scene.evidence);
  if (/尾号[是为]?$/.test(clause.text.slice(0, figure.start)))
    return scene.evidence.typed.some(({ text }) => text.includes(figure.text));
  if (isOfferFigure(figure, clause, scene.evidence)) return true;
  const claim = claimOf(figure, clause, scene);
  if (figure.unit === "date") return isKnownDate(figure, clause, claim.facts, scene);
  return (
    isTrueCount(claim) ??
    (isPrice(claim) || isWritten(claim) || isRepeated(claim) || isWorkedOut(claim, near))
  );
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

/** A discount, a selling price that no product at hand has, and a figure that has no source however it is read. */
function isFinal(figure: Figure, clause: Clause, scene: Scene): boolean {
  const prices = scene.evidence.items.flatMap((item) => [...item.prices, item.payable]);
  const isPriceOf = figure.unit === "¥" && claimOf(figure, clause, scene).selling;
  if (isPriceOf && !prices.some((price) => says(figure, price))) return true;
  return figure.unit === "折" || !mayHaveSource(figure, scene);
}

/** The figures of a sentence that nothing supports. The others join `passed`. */
export function checkFigures(scene: Scene): Fault[] {
  const all = scene.clauses.flatMap((clause) => figuresIn(clause.text).map((figure) => ({ figure, clause })));
  if (all.length > MOST_FIGURES) return [{ kind: "number", words: "一句话里的数字太多", isFinal: true }];
  const near = all.map(({ figure }) => figure);
  const fails = ({ figure, clause }: (typeof all)[number]): boolean =>
    !(isGrounded(figure, clause, scene, near) && scene.passed.push(figure));
  // A total may come before its parts, so what is worked out is tried last, and again once the rest is known.
  const isLate = ({ figure, clause }: (typeof all)[number]): number =>
    Number(WORKED.test(clause.text.slice(0, figure.start)));
  return all
    .toSorted((a, b) => isLate(a) - isLate(b))
    .filter(fails)
    .filter(fails)
    .map(({ figure, clause }) => ({
      kind: KINDS[figure.unit] ?? "number",
      words: figure.text,
      isFinal: isFinal(figure, clause, scene),
    }));
}
