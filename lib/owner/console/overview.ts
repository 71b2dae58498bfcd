import type { Period } from "@/db/console/conditions";
import {
  countInPeriods,
  latestTimings,
  type ModelUsage,
  type Timings,
  usageByModel,
} from "@/db/console/figures";
import { daysAfter, formatDate, startOfDate } from "@/lib/config/time-zone";
import type { Shop } from "@/lib/shop/shop";
import { filterOf, type ListParams } from "./read-filter";
import type { Sales } from "./sales";
import { readSales } from "./sales";
import { TIMING_LABELS } from "./wording";

export const TIMING_SAMPLE = 2000;
const HOUR_MS = 3_600_000;

/** Each figure is defined by the list's own filter, which is also its link. */
const FIGURES = {
  conversations: { label: "对话", params: {}, how: "这段时间新开始的对话数" },
  resolved: {
    label: "确认解决",
    params: { outcome: "resolved" },
    how: "点过赞，且没点踩、没转人工的对话数；直接离开的不算",
  },
  clicks: { label: "商品点击", params: { outcome: "product_click" }, how: "顾客点开对话里商品卡片的次数" },
  cartAdds: {
    label: "加入购物车",
    params: { outcome: "cart_add" },
    how: "从对话里加购成功的次数，不等于成交",
  },
  handoffs: { label: "转人工", params: { flag: "handoff" }, how: "转过人工的对话数，按最近一次的时间算" },
  up: { label: "点赞", params: { rating: "up" }, how: "这段时间的回复里，被评为有帮助的条数" },
  down: { label: "点踩", params: { rating: "down" }, how: "这段时间的回复里，被评为没帮助的条数" },
  claims: {
    label: "说法被拦下",
    params: { flag: "claim_stopped" },
    how: "模型的话没有店铺数据支持、发出前被拦下的对话数",
  },
} satisfies Record<string, { label: string; params: ListParams; how: string }>;

export interface Figure {
  label: string;
  how: string;
  params: ListParams;
  total: number;
  /** One count for each of the overview's `steps`; absent where steps would not add up to the total. */
  series?: number[];
}

export interface Overview {
  dates: { from: string; to: string };
  /** Labels of the days, or of today's hours. */
  steps: string[];
  figures: Record<keyof typeof FIGURES, Figure>;
  timings: { label: string; median: number; p90: number }[];
  models: ModelUsage[];
  sales: Sales;
}

function stepsOf(firstDay: string, days: number, timeZone: string): (Period & { label: string })[] {
  const starts = Array.from({ length: days + 1 }, (_, day) =>
    startOfDate(daysAfter(firstDay, day), timeZone),
  );
  const [first = 0, second = 0] = starts;
  if (days === 1) {
    return Array.from({ length: Math.round((second - first) / HOUR_MS) }, (_, hour) => ({
      label: `${hour}时`,
      from: first + hour * HOUR_MS,
      to: first + (hour + 1) * HOUR_MS,
    }));
  }
  return starts
    .slice(1)
    .map((to, day) => ({ label: daysAfter(firstDay, day).slice(5), from: starts[day] ?? to, to }));
}

function percentiles(sample: Timings[]): Overview["timings"] {
  return Object.entries(TIMING_LABELS).flatMap(([name, label]) => {
    const sorted = sample.flatMap((timings) => timings[name as keyof Timings] ?? []).sort((a, b) => a - b);
    const rank = (share: number): number => sorted[Math.ceil(sorted.length * share) - 1] ?? 0;
    return sorted.length > 0 ? [{ label, median: rank(0.5), p90: rank(0.9) }] : [];
  });
}

/** The last `days` days on the shop's calendar, today included. */
export async function readOverview(shop: Shop, days: number): Promise<Overview> {
  const { db, now, settings } = shop;
  const today = formatDate(now(), settings.timeZone);
  const dates = { from: daysAfter(today, 1 - days), to: today };
  const steps = stepsOf(dates.from, days, settings.timeZone);
  const period = { from: steps[0]?.from ?? 0, to: steps.at(-1)?.to ?? 0 };

  const figures = Object.entries(FIGURES).map(async ([name, figure]) => {
    const filter = filterOf(figure.params, settings.timeZone);
    const counts = filter.resolved
      ? await countInPeriods(db, filter, [period], "conversations")
      : await countInPeriods(db, filter, steps);
    const total = counts.reduce((sum, count) => sum + count, 0);
    const params = { ...figure.params, ...dates };
    return [name, { ...figure, params, total, series: filter.resolved ? undefined : counts }];
  });
  return {
    dates,
    steps: steps.map(({ label }) => label),
    figures: Object.fromEntries(await Promise.all(figures)),
    timings: percentiles(await latestTimings(db, period, TIMING_SAMPLE)),
    models: await usageByModel(db, period),
    sales: await readSales(shop, period),
  };
}
