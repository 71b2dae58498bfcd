import dayjs, { type Dayjs } from "dayjs";
import timezone from "dayjs/plugin/timezone.js";
import utc from "dayjs/plugin/utc.js";

dayjs.extend(utc);
dayjs.extend(timezone);

/** What the shop's clock reads at a moment, written as if it were UTC. */
export function wallTime(time: number, timeZone: string): number {
  return time + dayjs(time).tz(timeZone).utcOffset() * 60_000;
}

/** A moment on the shop's calendar and clock. dayjs's own `tz` is an hour out when the host's clocks skip that hour. */
export function inZone(time: number, timeZone: string): Pick<Dayjs, "format" | "day"> {
  return dayjs.utc(wallTime(time, timeZone));
}

/** The moment at which the shop's clock reads `text` (2026-01-02 or 2026-01-02 15:04:05). */
export function parseInZone(text: string, timeZone: string): number {
  return dayjs.tz(text, timeZone).valueOf();
}

// A memo of a pure function: dayjs builds a formatter on every call, at many times the cost of using one.
const clocks = new Map<string, Intl.DateTimeFormat>();

/** 2026-01-02 15:04, which is how Swedish writes it. */
export function formatTime(time: number, timeZone: string): string {
  const clock =
    clocks.get(timeZone) ??
    new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "short" });
  clocks.set(timeZone, clock);
  return clock.format(time);
}

export function formatDate(time: number, timeZone: string): string {
  return formatTime(time, timeZone).slice(0, -" 15:04".length);
}

/** 周一 for a date written 2026-06-15. */
export const weekdayOf = (date: string): string => `周${"日一二三四五六"[new Date(date).getUTCDay()]}`;

export const daysAfter = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, date.length);
