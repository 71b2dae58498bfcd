import { parseNumber } from "@/lib/shop/language/numerals";
import type { Item } from "./evidence";
import { type Figure, says } from "./figures";

/** How many of a thing: 两盒, 3件. */
export const COUNT =
  /(?<![\d.¥])([两二三四五六七八九十]{1,3}|\d{1,3})(?=[件个套块盒罐台条根支袋包瓶份张双本箱把只])/;
/** With more terms than this, nearly any figure is some sum of them. */
const MOST_TERMS = 10;

interface Terms {
  /** Amounts in the figure's unit that the evidence holds. */
  held: number[];
  /** The products spoken of. */
  named: Item[];
  isMoney: boolean;
  /** The figures of the reply so far, and of the question. */
  told: Figure[];
  /** The sentence and the question, which give the counts. */
  words: string;
}

/** A share of, or a change from, one figure to another; a 折 only from a list price to its sale price. */
function sharesOf({ unit }: Figure, { named, told }: Terms): number[] {
  if (unit === "折")
    return named.flatMap(({ prices: [now = 0, before] }) => (before ? (10 * now) / before : []));
  const figures = [
    ...named.flatMap(({ prices }) => prices).map((amount) => ({ unit: "¥", amount })),
    ...told,
  ].slice(-MOST_TERMS);
  return figures
    .flatMap((a) =>
      figures.flatMap((b) =>
        a.unit === b.unit ? [a.amount / b.amount, Math.abs(a.amount / b.amount - 1)] : [],
      ),
    )
    .map((share) => share * 100);
}

/** Whether a figure is a sum, difference, multiple or share of others. */
export function follows(figure: Figure, terms: Terms): boolean {
  const { unit, amount } = figure;
  const { held, named, isMoney, told, words } = terms;
  if (unit === "%" || unit === "折")
    return sharesOf(figure, terms).some((share) => Math.abs(share - amount) <= (unit === "%" ? 0.5 : 0.05));
  const alike = told.filter((other) => other.unit === unit || (isMoney && /^¥?$/.test(other.unit)));
  const prices = isMoney ? named.flatMap((item) => item.prices) : [];
  const some = [...new Set([...held, ...prices, ...alike.map((other) => other.amount)].reverse())].slice(
    0,
    MOST_TERMS,
  );
  // A rate, such as 30元 for each 0.5米, scales with what is measured.
  const measures = /每/.test(words)
    ? told.filter((other) => other.unit && !alike.includes(other)).slice(-4)
    : [];
  const ratios = measures.flatMap((a) => [
    a.written,
    ...measures.flatMap((b) => (a.unit === b.unit ? a.amount / b.amount : [])),
  ]);
  const counts = [
    ...[...words.matchAll(new RegExp(COUNT, "g"))].flatMap(([count]) => parseNumber(count) ?? []),
    ...ratios,
  ];
  // Two products may have one price.
  if (named.some((a) => named.some((b) => a.family !== b.family && a.prices[0] === b.prices[0])))
    counts.push(2);
  const factors = [...new Set(counts)].slice(-MOST_TERMS);
  const multiples = some.flatMap((term) => factors.flatMap((count) => [term * count, term / count]));
  const sums = [0];
  for (const term of some.filter((each) => alike.length < 3 || alike.some((other) => other.amount === each)))
    sums.push(...sums.map((sum) => sum + term));
  const combined = [...some, ...multiples].flatMap((a) =>
    some.flatMap((b) => (a === b ? [] : [a + b, Math.abs(a - b)])),
  );
  // A figure that is merely one of the terms has not been worked out from them.
  return [...sums.filter((sum) => !some.includes(sum)), ...multiples, ...combined].some(
    (result) => result > 0 && says({ ...figure, sense: figure.sense && "about" }, result),
  );
}
