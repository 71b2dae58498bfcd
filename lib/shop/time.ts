import dayjs, { type Dayjs } from "dayjs";
import timezone from "dayjs/plugin/timezone.js";
import utc from "dayjs/plugin/utc.js";

dayjs.extend(utc);
dayjs.extend(timezone);

/** A moment on the shop's calendar and clock. */
export function inZone(time: number, timeZone: string): Dayjs {
  return dayjs(time).tz(timeZone);
}

/** The moment at which the shop's clock reads `text` (2026-01-02 or 2026-01-02 15:04:05). */
export function parseInZone(text: string, timeZone: string): number {
  return dayjs.tz(text, timeZone).valueOf();
}

export function formatDate(time: number, timeZone: string): string {
  return inZone(time, timeZone).format("YYYY-MM-DD");
}

export function formatTime(time: number, timeZone: string): string {
  return inZone(time, timeZone).format("YYYY-MM-DD HH:mm");
}
