// What a wish's amounts and graded adjectives ask of the price and of the measures that its kind of goods state.

import type { Bound, Ordering, ProductQuery } from "@/db/schema/shop/product-query";
import type { StatedMeasure } from "@/db/shop/search/learned";
import { normalize } from "@/db/shop/search/normalize";
import { COUNTERS, quantityOf } from "@/db/shop/search/units";
import { type Amount, limitsOf, priceRangeOf } from "../language/amounts";
import { aspectsIn } from "../language/aspects";
import { around, type Term } from "./terms";

/** 便宜点的, 再大一号: beyond what is on the screen, in price or in a measure. */
export interface Step {
  by?: Omit<Ordering, "direction">;
  direction: Ordering["direction"];
  /** The very next size, and no further. */
  next: boolean;
}

interface Figures {
  query: Partial<ProductQuery>;
  step?: Step;
  /** The words that only said which measure was meant. */
  used: Term[];
  /** Numbers that the products have in their names, and as no measure. */
  codes: string[];
}

const LOWER = /便宜|实惠|划算|[轻小短矮低薄]/;
const OF_PRICE = /便宜|实惠|划算|贵|高[端级档]/;
/** Adjectives, and the measure that each group stands for. */
const IMPLIED = Object.entries({ 轻重沉: "重量", 长短: "长度", 高矮: "高度", 厚薄: "厚度", 亮: "亮度" });
/** What 大 and 小 mean when nothing else says, likeliest first. */
const SIZES = ["ml", "in", "mm", ...COUNTERS, "mah", "w"];
const BARE_UNITS = ["", "mah", "gb", "l", "寸", "mm", "cm", "m", "w", "g", "kg"];
const SLACK = 0.01;
/** A bare number below this may be a size; above it, it is money. */
const LARGEST_SIZE = 300;

/** How well the words beside a figure name a measure. */
function naming(hints: string[], { name, unit }: StatedMeasure): number {
  const own = normalize(name);
  const worth = (hint: string): number => {
    if (own.includes(hint)) return hint[1] ? 3 : 1;
    const aspects = aspectsIn(hint);
    if (own && aspects.some(({ words }) => words.some((word) => own.includes(word)))) return 2;
    return Number(aspects.some(({ units }) => units.includes(unit)));
  };
  return hints.reduce((sum, hint) => sum + worth(hint), 0);
}

/** The nearest words on either side, in the same clause, that name any of the measures. */
function hintsFor(terms: Term[], at: number, measures: StatedMeasure[], head?: Term): Term[] {
  const side = (near: Term[]): Term[] => {
    const stop = near.findIndex(
      (term) => term.clause !== terms[at]?.clause || term.amount || term.degree || term === head,
    );
    const words = near.slice(0, stop < 0 ? undefined : stop).filter(({ tag }) => /^[nvefbj]/.test(tag));
    return words.filter(
      ({ text }) => /^价/.test(text) || measures.some((measure) => naming([text], measure)),
    );
  };
  const [before, after] = [
    side(terms.slice(Math.max(0, at - 3), at).reverse()),
    side(terms.slice(at + 1, at + 3)),
  ];
  // In 6G内存128G存储 each name follows its figure.
  const taken =
    terms[at - 2]?.amount && before[0] === terms[at - 1] && after[0] && after[0] === terms[at + 1];
  return before[0] && !taken ? before : after;
}

/** A figure in a title stands in for an attribute of its unit, unless several attributes share that unit. */
function gaugeOf({ name, unit }: StatedMeasure, measures: StatedMeasure[]): Pick<Bound, "names" | "unit"> {
  const names = measures.filter((other) => other.unit === unit).map((other) => other.name);
  return { unit, names: unit && names.length <= 2 && names.includes("") ? names : [name] };
}

function boundOf(
  amount: Amount,
  written: string,
  hints: string[],
  measures: StatedMeasure[],
): Bound | undefined {
  // A bare number is in whichever unit gives a figure that the products have; g is grams or gigabytes.
  const spellings = amount.unit === "g" ? ["g", "gb"] : amount.unit ? [amount.unit] : BARE_UNITS;
  const options = spellings.flatMap((unit) => {
    const scale = !unit && written.includes("万") ? 1e-4 : 1;
    const said = { ...amount, unit, low: amount.low * scale, high: amount.high * scale };
    const { amount: figure, unit: base } = quantityOf(said.low, unit);
    return measures.flatMap((measure) => {
      const { amounts, count } = measure;
      const [named, exact] = [naming(hints, measure), amounts.includes(figure)];
      const isSize = exact && unit && amount.high < LARGEST_SIZE && amount.sense === "exact";
      if (measure.unit !== base || !(amount.unit || named || isSize)) return [];
      const nearest = Math.min(Math.max(figure, amounts[0] ?? 0), amounts.at(-1) ?? 0);
      const off = Math.abs(Math.log(Math.abs(nearest / figure) || 1e-3));
      return { measure, said, worth: named - 3 * off + (exact ? 0.5 : 0) + Math.log(count) / 10 };
    });
  });
  const [{ measure, said } = { measure: undefined, said: amount }] = options.sort(
    (a, b) => b.worth - a.worth,
  );
  return (
    measure && {
      ...gaugeOf(measure, measures),
      ...limitsOf(said, SLACK),
      label: `${measure.name} ${written}`.trim(),
    }
  );
}

function measureGraded(adjective: string, hints: string[], measures: StatedMeasure[], last?: ProductQuery) {
  const words = hints[0]
    ? hints
    : IMPLIED.flatMap(([group, name]) => (group.includes(adjective.slice(-1)) ? name : []));
  const sizes = [(last?.bounds?.at(-1) ?? last?.order)?.unit, ...SIZES].reverse();
  const worth = (measure: StatedMeasure): number =>
    words[0] ? naming(words, measure) : sizes.lastIndexOf(measure.unit) + 1;
  const [measure] = measures.filter(worth).sort((a, b) => worth(b) - worth(a));
  return measure && { ...gaugeOf(measure, measures), label: measure.name || "规格" };
}

export function readFigures(
  terms: Term[],
  measures: StatedMeasure[],
  { head, last, has }: { head?: Term; last?: ProductQuery; has(word: string): boolean },
): Figures {
  const figures: Figures = { query: {}, used: [], codes: [] };
  const { query } = figures;
  for (const [at, term] of terms.entries()) {
    const { amount, degree, flag, text } = term;
    Object.assign(query, flag);
    const near = (amount && !amount.money) || degree ? hintsFor(terms, at, measures, head) : [];
    const hints = near.map(({ text }) => text);
    const ofPrice = !!amount?.money || hints.some((hint) => /^价/.test(hint));
    const [before, after] = around(terms, term);
    figures.used.push(...near);
    if (amount) {
      const { unit, sense, low, high } = amount;
      const label = text.replace(/的.*$/, "").toUpperCase().replace("MAH", "mAh");
      const bound = ofPrice ? undefined : boundOf(amount, label, hints, measures);
      const code =
        !ofPrice && sense === "exact" && (low % 50 > 0 || /k$/.test(text)) && (unit ? `${low}` : text);
      const counts =
        /^[个天岁年月号件分]/.test(after) || (sense === "exact" && /^[^的\s,。?!给配能买想吧呢]/.test(after));
      // 200以上500以下 is one budget; any other later figure corrects the earlier one.
      const joined = terms
        .slice(Math.max(0, at - 2), at)
        .some((other) => other.amount && other.amount.sense !== sense);
      if (bound) query.bounds = [...(query.bounds ?? []), bound];
      else if (code && /^\d/.test(code) && has(code)) figures.codes.push(code);
      else if (unit && !COUNTERS.includes(unit))
        query.bounds = [...(query.bounds ?? []), { names: [], unit, label }];
      else if (amount.money || (!unit && high >= 20 && !counts))
        Object.assign(
          query,
          !joined && { minPriceCents: undefined, maxPriceCents: undefined },
          priceRangeOf(amount),
        );
    } else if (degree) {
      const { adjective, grade } = degree;
      const flipped = grade === "too" || adjective.startsWith("不") || /不想?要/.test(before);
      const direction = LOWER.test(adjective) !== flipped ? "lowest" : "highest";
      const priced = ofPrice || OF_PRICE.test(adjective);
      const by = priced ? undefined : measureGraded(adjective, hints, measures, last);
      const extreme =
        grade === "most" || grade === "plain" || before.includes("哪") || after.startsWith("的那");
      if (by) query.order = { ...by, direction };
      else if (priced && extreme && !flipped) query.sort = direction === "lowest" ? "cheapest" : "dearest";
      if ((by || priced) && !extreme) figures.step = { by, direction, next: grade === "step" };
    }
  }
  return figures;
}
