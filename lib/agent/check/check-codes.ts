// Figures that are no amounts: a model's, an order's or a phone's number, and a date.

import { daysAfter } from "@/lib/config/time-zone";
import { type Evidence, type Fact, factOf } from "./evidence";
import { type Figure, figuresIn } from "./figures";
import type { Scene } from "./scene";
import type { Clause } from "./subjects";

const DAY = /^\d{4}-\d\d-\d\d/;
const LONGEST_PERIOD = 366;

/** A model number, a SKU, or an order's, parcel's or phone's number. A description is no evidence for the last. */
export function isKnownCode(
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

/**
 * A date is in the evidence. Unless it is a day of arrival, it may also be today or one of the two days after, or
 * lie a period after one of an order's days, where the sentence gives both.
 */
export function isKnownDate({ text }: Figure, clause: Clause, facts: Fact[], scene: Scene): boolean {
  const { rules, records, typed, lastReply, today, orders } = scene.evidence;
  const told = figuresIn(scene.sentence);
  const periods = told.filter(({ unit, amount }) => unit === "day" && amount <= LONGEST_PERIOD);
  const starts = orders
    .flatMap(({ timeline }) => timeline.flatMap(({ time }) => DAY.exec(time) ?? []))
    .filter((day) => told.some((figure) => figure.text === figuresIn(day)[0]?.text));
  const reckoned = /[送能]到|送达|到[货账]|签收/.test(clause.text)
    ? []
    : [
        ...[0, 1, 2].map((after) => daysAfter(today, after)),
        ...starts.flatMap((start) => periods.map(({ amount }) => daysAfter(start, amount))),
      ];
  return [...facts, ...rules, ...records, ...typed, lastReply, ...reckoned.map(factOf)].some(({ figures }) =>
    figures.some((other) => other.text === text),
  );
}
