import { parseNumber } from "@/lib/shop/language/numerals";
import { matchesOf, spanOf } from "./plain-text";
import { NUMBER } from "./read-amounts";
import type { Span } from "./types";

/** What a shop promises times for. */
const TOPICS = {
  restock: /补货|补到货|有货|上架/g,
  dispatch: /发货|发出|寄出|出库|(?<![开批])发(?![票到现送热生挥光放布])/g,
  arrival:
    /送达|到货|收到|到手|送到|到达|派送|签收|时效|(?<![\d得不做达遇看找买提等想感用回拿发直收])到(?![\d账期一二两三四五六七八九十])/g,
  refund: /到账|退款|退回|退还/g,
  returns: /无理由|退货|退换|换货|换新|包退|包换|可退|[能以]退(?!款)|试用/g,
  warranty: /保修|质保|联保|维修|保(?=[\d一二两三五])/g,
  priceProtection: /价保|保价|价格保护|降价/g,
  invoice: /发票|开票|开具|邮箱/g,
  response: /回复|联系|答复|处理|审核|回电/g,
  hold: /保留|自动取消/g,
};

export type Topic = keyof typeof TOPICS;

export interface Duration extends Span {
  /** In hours. A single figure has both ends alike. */
  least: number;
  most: number;
}

const HOURS: Record<string, number> = {
  分钟: 1 / 60,
  小时: 1,
  h: 1,
  天: 24,
  日: 24,
  工作日: 24,
  周: 168,
  星期: 168,
  月: 720,
  年: 8640,
};
const DURATION = new RegExp(
  `(?<![\\d月第a-z.周期-])(?:(?!\\d{4}年)(${NUMBER}|半)(?:[-~–—到至](${NUMBER}))?个?(分钟|小时|h(?![a-z])|天|工作日|日(?=内)|周|星期|(?<=个)月|年)|终[身生]|永久)`,
  "g",
);

export function readDurations(text: string): Duration[] {
  return matchesOf(text, DURATION).flatMap((match) => {
    const [, first, second, unit = ""] = match;
    if (first === undefined) return [{ ...spanOf(match), least: Infinity, most: Infinity }];
    // 两三天 is a range written without a word between its ends.
    const [from = "", to = from] = /^[一二两三四五六七八九]{2}$/.test(first) ? [...first] : [first, second];
    const [least, most] = [from, to].map((end) => (end === "半" ? 0.5 : parseNumber(end)));
    const hours = HOURS[unit] ?? 0;
    return least == null || most == null
      ? []
      : [{ ...spanOf(match), least: least * hours, most: most * hours }];
  });
}

/** The promise that the words at `span` are about: the nearest topic, passing over 发货后 and the like. */
export function topicNear(text: string, { start, end }: Span): Topic | null {
  let nearest: { topic: Topic; distance: number } | null = null;
  for (const [topic, words] of Object.entries(TOPICS) as [Topic, RegExp][]) {
    for (const match of matchesOf(text, words)) {
      const word = spanOf(match);
      if (
        /^(?:货|商品|通过)?(?:[之以]?[后前](?!天)|次日|之?日)/.test(text.slice(word.end)) ||
        (word.start >= start && word.end <= end)
      )
        continue;
      const distance = word.start >= end ? word.start - end : start - word.end + 1.5;
      if (!nearest || distance < nearest.distance) nearest = { topic, distance };
    }
  }
  return nearest?.topic ?? null;
}

/** The last topic in a text. */
export function lastTopic(text: string): Topic | null {
  return topicNear(text, { start: text.length, end: text.length });
}
