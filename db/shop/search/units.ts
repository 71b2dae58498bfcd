/** Each dimension's base unit, with its spellings and how many of the base each is. */
const DIMENSIONS: Record<string, Record<string, number>> = {
  g: { g: 1, 克: 1, kg: 1e3, 千克: 1e3, 公斤: 1e3, 斤: 500 },
  mm: { mm: 1, 毫米: 1, cm: 10, 厘米: 10, 公分: 10, m: 1e3, 米: 1e3 },
  ml: { ml: 1, 毫升: 1, l: 1e3, 升: 1e3, 公升: 1e3 },
  w: { w: 1, 瓦: 1, kw: 1e3, 千瓦: 1e3 },
  mah: { mah: 1, 毫安: 1, 毫安时: 1 },
  wh: { wh: 1, 瓦时: 1 },
  gb: { gb: 1, tb: 1024 },
  in: { 寸: 1, 英寸: 1 },
  lm: { lm: 1, 流明: 1 },
  db: { db: 1, 分贝: 1 },
  hz: { hz: 1, 赫兹: 1 },
  h: { h: 1, 小时: 1, 分钟: 1 / 60, min: 1 / 60 },
  "°c": { "°c": 1, 度: 1 },
};
/** Measure words, each a unit of its own. */
export const COUNTERS = "套人匹枚片层档支根";

const UNITS = new Map<string, { unit: string; factor: number }>([
  ...Object.entries(DIMENSIONS).flatMap(([unit, spellings]) =>
    Object.entries(spellings).map(([spelling, factor]) => [spelling, { unit, factor }] as const),
  ),
  ...[...COUNTERS].map((unit) => [unit, { unit, factor: 1 }] as const),
]);

/** A pattern for any unit's spelling in lower case. */
export const UNIT = `(?:${[...UNITS.keys()]
  .sort((a, b) => b.length - a.length)
  .map((spelling) => (/[a-z]$/.test(spelling) ? `${spelling}(?![a-z])` : spelling))
  .join("|")})`;

export interface Quantity {
  amount: number;
  /** A base unit; empty for a bare number. */
  unit: string;
}

/** An amount in its base unit, so that 60升 and 60L are equal. */
export function quantityOf(number: number, spelling = ""): Quantity {
  const { unit = "", factor = 1 } = UNITS.get(spelling) ?? {};
  return { amount: Number((number * factor).toPrecision(12)), unit };
}

/** The other way: in the largest Latin spelling that leaves at least 1. */
export function formatQuantity({ amount, unit }: Quantity): string {
  const [spelling = unit, factor = 1] =
    Object.entries(DIMENSIONS[unit] ?? {})
      .filter(
        ([name, size], at) =>
          at === 0 || (/^[a-z]/.test(name) && size <= amount && !/^(?:kw|min)$/.test(name)),
      )
      .at(-1) ?? [];
  const written = { l: "L", w: "W", mah: "mAh", wh: "Wh", gb: "GB", tb: "TB", "°c": "℃" }[spelling];
  return `${Number((amount / factor).toPrecision(12))}${written ?? spelling}`;
}
