// The one place that knows time zones. A wall time is what the shop's clock reads, written as if it were UTC.
import dayjs from "dayjs";
import timezone from "dayjs/plugin/timezone.js";
import utc from "dayjs/plugin/utc.js";
import { LRUCache } from "lru-cache";

dayjs.extend(utc);
dayjs.extend(timezone);

export const DAY_MS = 86_400_000;

export interface ZoneClock {
  toMoment(wall: number): number;
  toWall(moment: number): number;
}

/** dayjs builds a formatter on every call, so it is asked once a day, except on the days when the clocks change. */
function byDay(convert: (time: number) => number): (time: number) => number {
  const offsets = new LRUCache<number, number>({
    max: 4000,
    memoMethod: (day) => convert(day * DAY_MS) - day * DAY_MS,
  });
  return (time) => {
    const day = Math.floor(time / DAY_MS);
    return offsets.memo(day) === offsets.memo(day + 1) ? time + offsets.memo(day) : convert(time);
  };
}

const clocks = new LRUCache<string, ZoneClock>({
  max: 8,
  memoMethod: (timeZone) => ({
    toMoment: byDay((wall) => dayjs.tz(new Date(wall).toISOString().slice(0, -1), timeZone).valueOf()),
    // Only the offset is taken: dayjs's own reading is an hour out when the host's clocks skip that hour.
    toWall: byDay((moment) => moment + dayjs(moment).tz(timeZone).utcOffset() * 60_000),
  }),
});

export const zoneClock = (timeZone: string): ZoneClock => clocks.memo(timeZone);

/** `pattern` is in dayjs's notation. */
export const formatTime = (time: number, timeZone: string, pattern = "YYYY-MM-DD HH:mm"): string =>
  dayjs.utc(zoneClock(timeZone).toWall(time)).format(pattern);

export const formatDate = (time: number, timeZone: string): string =>
  formatTime(time, timeZone, "YYYY-MM-DD");

/** The moment at which a date, written 2026-06-15, begins. */
export const startOfDate = (date: string, timeZone: string): number =>
  zoneClock(timeZone).toMoment(Date.parse(date));

export const weekdayOf = (date: string): string => `周${"日一二三四五六"[new Date(date).getUTCDay()]}`;

export const daysAfter = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, date.length);
