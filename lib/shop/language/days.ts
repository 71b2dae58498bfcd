import { daysAfter } from "@/lib/config/time-zone";
import { parseNumber } from "./numerals";

const NUMBER = "[\\d一二三四五六七八九十]{1,3}";
const DAY = new RegExp(
  `(?<near>[今明]|大?后)[天日儿早晚]|(?<next>下个?)?(?:周|星期|礼拜)(?<weekday>[一二三四五六日天末1-7])|(?<![a-z\\d])(?:(?:\\d{4}[-/年])?(?<month>${NUMBER})(?:月|(?<=\\d{4}.\\d\\d?)[-/])(?<date>${NUMBER})|(?<bare>${NUMBER})[号日](?![楼院门房线]))`,
  "g",
);
const NEAR = ["今", "明", "后", "大后"];

/** The coming day that a normalized text names last (明天, 下周三, 1月3号), as YYYY-MM-DD. */
export function comingDay(text: string, today: string): string | undefined {
  const { near, next, weekday, month, date, bare } = [...text.matchAll(DAY)].at(-1)?.groups ?? {};
  if (near) return daysAfter(today, NEAR.indexOf(near));
  if (weekday) {
    const wanted = weekday === "末" ? 6 : (parseNumber(weekday) ?? 7);
    const ahead = wanted - (new Date(today).getUTCDay() || 7);
    return daysAfter(today, next || ahead < 0 ? ahead + 7 : ahead);
  }
  const [wantedMonth, wantedDate] = [month && parseNumber(month), parseNumber(date ?? bare ?? "")];
  if (!wantedDate) return undefined;
  return Array.from({ length: 366 }, (_, ahead) => daysAfter(today, ahead)).find(
    (day) => Number(day.slice(8)) === wantedDate && (!wantedMonth || Number(day.slice(5, 7)) === wantedMonth),
  );
}
