// The best combination of promotions for some goods. docs/promotions.md gives the rules in words.
import type { Product, Promotion, PromotionType } from "@/db/schema/shop/records";

/** A `percent` promotion's `benefit` at which nothing is taken off: 10折. */
export const WHOLE_PRICE = 1000;

export const PROMOTION_TYPES: [PromotionType, ...PromotionType[]] = [
  "threshold",
  "every",
  "percent",
  "coupon",
  "gift",
  "shipping",
];
const APPLYING_ORDER: PromotionType[] = ["percent", "every", "threshold", "coupon", "gift", "shipping"];

export type Goods = Pick<Product, "sku" | "category">;

/** A promotion that runs now. */
export interface Running extends Promotion {
  covers(goods: Goods): boolean;
  coversCategory(category: string | null): boolean;
}

export interface Line {
  goods: Goods;
  /** For all of its units, at the selling price. */
  cents: number;
}

export interface Combination {
  applied: { promotion: Running; cents: number }[];
  totalCents: number;
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** A fraction of a cent is the shop's. The margin is for the error of floating point. */
const roundUp = (cents: number): number => Math.max(0, Math.ceil(cents - 1e-4));

export const isPerk = ({ type }: Promotion): boolean => type === "gift" || type === "shipping";

/** What counts towards a promotion's threshold. */
export const spentOn = (promotion: Running, lines: Line[]): number =>
  sum(lines.map(({ goods, cents }) => (promotion.covers(goods) ? cents : 0)));

/** What a promotion takes off goods that sell for `spent`, and still cost `left`. */
function savingOf({ type, benefit, thresholdCents }: Promotion, spent: number, left: number): number {
  if (type === "percent") return left * (1 - (benefit ?? WHOLE_PRICE) / WHOLE_PRICE);
  const times = type === "every" ? Math.floor(spent / (thresholdCents || Infinity)) : 1;
  return Math.min(left, (benefit ?? 0) * times);
}

/** Lines keep their fractions and only the total is rounded, so that one more promotion never raises it. */
function applyAll(promotions: Running[], lines: Line[]): Combination {
  let costs = lines.map(({ cents }) => cents);
  const applied = promotions
    .toSorted((a, b) => APPLYING_ORDER.indexOf(a.type) - APPLYING_ORDER.indexOf(b.type))
    .flatMap((promotion) => {
      if (isPerk(promotion)) return { promotion, cents: 0 };
      const covered = lines.map(({ goods }) => promotion.covers(goods));
      const left = sum(costs.filter((_, at) => covered[at]));
      const share = left && savingOf(promotion, spentOn(promotion, lines), left) / left;
      const before = roundUp(sum(costs));
      costs = costs.map((cost, at) => (covered[at] ? cost * (1 - share) : cost));
      const cents = before - roundUp(sum(costs));
      return cents > 0 ? { promotion, cents } : [];
    });
  return { applied, totalCents: roundUp(sum(costs)) };
}

/** All the stackable ones together, or any other alone: whichever costs least, and then whichever gives more. */
export function bestDeal(running: Running[], lines: Line[]): Combination {
  const reached = running.filter(
    (promotion) =>
      lines.some(({ goods }) => promotion.covers(goods)) &&
      spentOn(promotion, lines) >= (promotion.thresholdCents ?? 0),
  );
  const alone = reached.filter(({ stackable }) => !stackable).map((promotion) => [promotion]);
  return [reached.filter(({ stackable }) => stackable), ...alone]
    .map((promotions) => applyAll(promotions, lines))
    .reduce((best, other) =>
      (other.totalCents - best.totalCents || best.applied.length - other.applied.length) < 0 ? other : best,
    );
}

/** No goods that sell for more than this can come down to `cents`. Infinity if any might. */
export function ceilingFor(running: Running[], cents: number): number {
  const bound = (promotions: Running[]): number => {
    let [paid, off] = [1, 0];
    for (const { type, benefit, thresholdCents } of promotions) {
      if (type === "percent") paid -= 1 - (benefit ?? WHOLE_PRICE) / WHOLE_PRICE;
      if (type === "every") paid -= (benefit ?? 0) / (thresholdCents || Infinity);
      if (type === "threshold" || type === "coupon") off += benefit ?? 0;
    }
    return paid > 0 ? Math.ceil((cents + off) / paid) : Infinity;
  };
  return running
    .filter(({ stackable }) => !stackable)
    .reduce((most, one) => Math.max(most, bound([one])), bound(running.filter(({ stackable }) => stackable)));
}
