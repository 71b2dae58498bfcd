import { parseNumber } from "@/lib/shop/language/numerals";
import type { Item } from "./evidence";
import { type Figure, says } from "./figures";

/** How many of a thing: 两盒, 3件. */
export const COUNT =
  /(?<![\d.¥])([两二三四五六七八九十]{1,3}|\d{1,3})(?!个[工月小星])(?=[件个套组对块盒罐台条根支袋包瓶份张双本箱把只])|俩|仨|一[对双]/;
const TOTAL = /共|总|合计|下来|一起|整套|加上?|total/;
const DIFFERENCE = /[差省补多少剩余超贵轻重大小高低长短凑降]|便宜|优惠|再[买加]|less|more/;
/** The last word before a figure that says how it was worked out. */
const CUE = new RegExp(`.*(?:(?<total>${TOTAL.source})|${DIFFERENCE.source})\\D{0,6}$`);
/** With more terms than this, nearly any figure follows from some of them. */
const MOST_TERMS = 12;

export interface Terms {
  /** Amounts in the figure's unit that may be reckoned with unspoken: a budget, a threshold, a product's measure. */
  held: number[];
  fees: number[];
  /** For money: the products spoken of, in order, each with the listings that may be meant. */
  goods: Item[][];
  /** The figures of the reply so far and of the question; of this sentence; and of the reply before. */
  told: Figure[];
  near: Figure[];
  earlier: Figure[];
  /** The words before the figure; and the sentence and the question, which give the counts. */
  before: string;
  words: string;
}

const few = (amounts: number[]): number[] => [...new Set(amounts)].slice(-MOST_TERMS);
const each = (some: number[], others: number[], work: (a: number, b: number) => number | []): number[] => [
  ...new Set(some.flatMap((a) => others.flatMap((b) => work(a, b)))),
];

/** A total is of things that were spoken of one after another, each at any amount that it may have. */
function runsOf(things: number[][]): number[] {
  let open: number[] = [];
  return things.slice(-MOST_TERMS).flatMap((amounts) => {
    const sums = each(open, amounts, (a, b) => a + b).slice(0, 200);
    open = [...sums, ...amounts];
    return sums;
  });
}

/** A share of, or a change from, one figure to another; a 折 only from a list price to its sale price. */
function sharesOf({ unit }: Figure, { goods, told }: Terms): number[] {
  const prices = goods.flat().map((item) => item.prices);
  if (unit === "折") return prices.flatMap(([now = 0, before]) => (before ? (10 * now) / before : []));
  const figures = [...prices.flat().map((amount) => ({ unit: "¥", amount })), ...told].slice(-MOST_TERMS);
  const shares = figures.flatMap((a) =>
    figures.flatMap((b) => (a.unit === b.unit ? a.amount / b.amount : [])),
  );
  return shares.flatMap((share) => [share * 100, Math.abs(share - 1) * 100]);
}

/** The counts that are spoken of. A rate, such as 30元 for each 0.5米, scales with what is measured. */
function factorsOf({ unit }: Figure, { told, words }: Terms): number[] {
  const measures = /每/.test(words)
    ? told.filter((other) => other.unit && other.unit !== unit).slice(-4)
    : [];
  return few([
    ...(words.includes("各") ? [2] : []),
    ...[...words.matchAll(new RegExp(COUNT, "g"))].flatMap(([count]) =>
      /[俩仨对双]/.test(count) ? 2 + Number(count === "仨") : (parseNumber(count) ?? []),
    ),
    ...measures.flatMap((a) => [
      a.written,
      ...measures.flatMap((b) => (a.unit === b.unit ? a.amount / b.amount : [])),
    ]),
  ]);
}

/** Whether a figure is the sum, difference, multiple or share that the words before it say it is. */
export function follows(figure: Figure, isMoney: boolean, terms: Terms): boolean {
  const { unit, amount } = figure;
  const { held, fees, before, words } = terms;
  if (unit === "%" || unit === "折")
    return sharesOf(figure, terms).some((share) => Math.abs(share - amount) <= (unit === "%" ? 0.5 : 0.05));
  const alike = (some: Figure[]): number[] =>
    some.flatMap((other) => (other.unit === unit || (isMoney && !other.unit) ? other.amount : []));
  const [told, near, earlier] = [alike(terms.told), alike(terms.near), few(alike(terms.earlier))];
  const ofSale = /原价|[降促省]|活动|优惠|实付|差价|到手/.test(words);
  const goods = (isMoney ? terms.goods : []).map((some) =>
    few(some.flatMap(({ prices, payable }) => [...(ofSale ? prices : prices.slice(0, 1)), payable])),
  );
  // Where a sentence gives its terms, it is held to them.
  const unspoken = near.length > 2 || (near[1] && !goods[2]) ? [] : goods.flat();
  const some = few([...held, ...unspoken, ...told]);
  const factors = factorsOf(figure, terms);
  const multiples = each(some, factors, (term, count) => term * count);
  const cue = CUE.exec(before);
  const sums = [
    ...multiples,
    ...each([...some, ...multiples], some, (a, b) => (a === b ? [] : a + b)),
    ...runsOf(told.map((term) => [term])),
    ...runsOf(goods),
  ];
  // What was last totalled may have gained a part, or had one changed.
  const [last, parts] = [Math.max(...earlier), few([0, ...earlier, ...goods.flat()])];
  const changed = each(parts, few([0, ...told, ...goods.flat()]), (gone, added) => last - gone + added);
  const totals = [...sums, ...earlier, ...(/[换加改]|去掉|不要/.test(words) ? changed : [])];
  const savings = terms.goods.map((items) =>
    items.flatMap(({ prices: [now = 0, was] }) => (was ? was - now : 0)),
  );
  const results = [
    ...(ofSale && isMoney ? runsOf(savings.map(few)) : []),
    ...(cue && !cue.groups?.total ? [] : [...totals, ...each([...totals, ...some], fees, (a, b) => a + b)]),
    ...(!cue || cue.groups?.total
      ? []
      : each([...some, ...multiples, ...earlier], some, (a, b) => Math.abs(a - b))),
    ...(/[每均合]|一[个件块]/.test(before) ? each(some, factors, (term, count) => term / count) : []),
  ];
  return results.some((result) => result > 0 && says({ ...figure, sense: figure.sense && "about" }, result));
}

/** With no word to say how, money may still be the sum or the difference of two others in its sentence. */
export function isSumOfTwo(figure: Figure, near: Figure[]): boolean {
  const terms = few(near.flatMap(({ unit, amount }) => (unit === figure.unit ? amount : [])));
  const isIt = (result: number): boolean => says({ ...figure, sense: figure.sense && "about" }, result);
  return figure.unit === "¥" && terms.some((a) => terms.some((b) => a > b && (isIt(a + b) || isIt(a - b))));
}
