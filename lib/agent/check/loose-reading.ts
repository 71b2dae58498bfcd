// The most generous reading of a figure. One that fails even this was made up, whatever a review says.

import { type Figure, figuresIn, says } from "./figures";
import type { Scene } from "./scene";

const MOST_TERMS = 40;
/** Up to this, a number may be a count of things. */
const MOST_COUNT = 10;

/** Whether the evidence has the figure, of any product and under any heading, or a step of arithmetic gives it. */
export function mayHaveSource(figure: Figure, { sentence, evidence, passed }: Scene): boolean {
  const { items, rules, records, typed, lastReply } = evidence;
  // A date may be reckoned in too many ways, and a model's name spelled in too many.
  if (figure.unit === "date" || figure.unit === "code") return !/^[\d-]{7,}$/.test(figure.text);
  const isMoney = figure.unit === "¥" || !figure.unit;
  const alike = (figures: Figure[]): number[] =>
    figures.flatMap(({ unit, amount, written }) =>
      unit === figure.unit ? amount : unit && figure.unit ? [] : written,
    );
  const prices = isMoney ? items.flatMap((item) => [...item.prices, item.payable]) : [];
  const spoken = [...[...typed.slice(-1), lastReply].flatMap(({ figures }) => figures), ...passed];
  const held = [...items.flatMap(({ facts }) => facts), ...rules, ...records, ...typed];
  const isIt = (amount: number): boolean => amount === figure.written || says(figure, amount);
  if ([...prices, ...alike(held.flatMap(({ figures }) => figures))].some(isIt)) return true;
  if (figure.unit === "%" || (!figure.unit && figure.amount <= MOST_COUNT)) return true;

  const told = alike([...spoken, ...figuresIn(sentence).filter(({ text }) => text !== figure.text)]);
  const terms = [...new Set([...told, ...prices])].slice(0, MOST_TERMS);
  const counts = Array.from({ length: MOST_COUNT }, (_, at) => at + 1);
  return terms.some(
    (a) =>
      counts.some((count) => says(figure, a * count) || (count > 1 && says(figure, a / count))) ||
      terms.some((b) => says(figure, a + b) || says(figure, Math.abs(a - b))),
  );
}
