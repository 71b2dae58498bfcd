// What the evidence states in a figure's unit, and whether the figure stands in the place of another.
import type { Fact } from "./evidence";
import { type Figure, says } from "./figures";
import { pairsIn } from "./plain-text";

/** A figure of the evidence, with its amount in the unit of the one that is being checked. */
export interface Stated {
  amount: number;
  fact: Fact;
  figure: Figure;
}

/** A source's bare number from this up may be told with a unit. */
const LEAST_MEASURE = 20;
/** Two facts this short together are plain attributes, whose headings one word may tell apart. */
const TWO_COLUMNS = 30;
const MOST_RIVALS = 40;

function amountAs(
  other: Figure,
  text: string,
  { unit, amount, written, text: said }: Figure,
): number | undefined {
  // A column may leave out the 万 that its figures are always said with.
  if (!unit && !other.unit && said.endsWith("万") && other.amount < 10_000 && text[other.start - 1] === ":")
    return other.amount * 10_000;
  // A price that a description quotes is evidence for nothing.
  const lead = text.slice(Math.max(0, other.start - 4), other.start);
  if (other.unit === "¥" && /价[格为是仅约:]{0,3}$/.test(lead)) return undefined;
  if (other.unit === unit) return other.amount;
  // A chip or a line may go by its number alone.
  if (other.unit === "code")
    return !unit && other.text.replace(amount > 99 ? /^[a-z]+/ : /[a-z]+$/, "") === said ? amount : undefined;
  if (unit === "day" && other.unit === "hour") return other.amount / 24;
  // G is grams or gigabytes, and working days are told as days.
  if (!unit || /^(?:gb?gb?|dayworkday)$/.test(unit + other.unit))
    return other.written === written ? amount : undefined;
  const listed = /[×x+:]/.test(text.charAt(other.start - 1) + text.charAt(other.end));
  const isBare = !other.unit && !/\p{Script=Han}/u.test(text.charAt(other.end));
  const fits =
    isBare &&
    !/¥|hour|day|month/.test(unit) &&
    (listed || other.written >= LEAST_MEASURE || other.written % 1 > 0);
  return fits && [written, amount].includes(other.written) ? amount : undefined;
}

export const statedIn = (facts: Fact[], wanted: Figure): Stated[] =>
  facts.flatMap((fact) =>
    fact.figures.flatMap((figure) => {
      const amount = amountAs(figure, fact.text, wanted);
      return amount === undefined ? [] : { amount, fact, figure };
    }),
  );

/** The words that say what a figure is of: its phrase, and those before it back to a stop or a like figure. */
export function labelOf({ text, figures }: Fact, { start, unit }: Figure): string {
  const phrase = Math.max(...[...",、;。:|\n"].map((stop) => text.lastIndexOf(stop, start)));
  const from = figures.findLast((other) => other.unit === unit && other.start < phrase)?.end;
  const before = text.slice(from, start).replace(from ? /^[^,、;。:|\n]*/ : /^/, "");
  return before.split(/[;。\n]/).at(-1) + (text.slice(start).split(/[,、;。:|\n]/, 1)[0] ?? "");
}

/** Whether a figure is a true way to say a stated one. A limit, as in 30W以上, may not be loosened. */
export const repeats = (figure: Figure, { amount, fact, figure: { sense, start } }: Stated): boolean =>
  says(
    (sense || /[≤≥]/.test(fact.text.charAt(start - 1))) && figure.sense !== "about"
      ? { ...figure, sense: undefined }
      : figure,
    amount,
  );

/**
 * A true figure is misplaced when the words round it are plainly those of another. `about` names the product and the
 * question, and decides only between the figures of one passage, such as its periods for several kinds of goods.
 */
export function isMisplaced(figure: Figure, label: string, about: string, stated: Stated[]): boolean {
  const own = stated.filter((each) => repeats(figure, each));
  // A title has no headings, and its words say nothing of which figure is which.
  const isTitle = ({ fact }: Stated): boolean => !fact.text.includes(":");
  const unitOf = (each: Stated): string => each.figure.unit || each.fact.text.charAt(each.figure.end);
  if (own.some(isTitle)) return false;
  const labelFor = (each: Stated): string =>
    `${each.fact.text.split(":", 1)} ${labelOf(each.fact, each.figure)}`;
  const ours = own.slice(0, MOST_RIVALS).map(labelFor).join();
  const lead = (words: string, theirs: string): number =>
    [...new Set(pairsIn(words))].reduce(
      (sum, pair) => sum + Number(theirs.includes(pair)) - Number(ours.includes(pair)),
      0,
    );
  const rivals = stated.filter(
    (each) => !own.includes(each) && !isTitle(each) && own.some((one) => unitOf(one) === unitOf(each)),
  );
  return rivals.slice(0, MOST_RIVALS).some((rival) => {
    const theirs = labelFor(rival);
    const ahead = lead(label, theirs);
    const isBeside = own.every(
      ({ fact }) => fact === rival.fact || (fact.text + rival.fact.text).length < TWO_COLUMNS,
    );
    const closely = lead(label.split(/[,、:]/).at(-1) ?? "", theirs);
    return ahead >= 2 || (isBeside && (closely > 0 || (ahead === 0 && lead(about, theirs) >= 2)));
  });
}
