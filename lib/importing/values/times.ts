import type { ShippingEvent } from "@/db/schema/shop/records";
import { DAY_MS, type ZoneClock } from "@/lib/config/time-zone";
import { InputProblem, quoted } from "../problems";
import type { CellContext, ValueType } from "./types";

/** Excel counts days from 1899-12-30. */
const EXCEL_DAYS_BEFORE_1970 = 25_569;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

const YEAR_FIRST = /^(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})\s*[日号]?|^(\d{4})(\d\d)(\d\d)/;
const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})/;
const NAMED_MONTH =
  /^(?:[a-z]{3,9}, )?(?:(\d{1,2})[ -]([a-z]{3,9})\.?|([a-z]{3,9})\.? (\d{1,2})),?[ -](\d{4})/;
const CLOCK =
  /^(上午|下午|中午|晚上|凌晨|早上)?\s*(\d{1,2})(?:[:时点](?:(\d{1,2})(?:[:分](?:(\d{1,2})(\.\d+)?秒?)?)?)?|(\d\d)(\d\d)?)\s*(am|pm)?\s*(z|utc|gmt)?\s*(?:([+-])(\d{1,2}):?(\d\d)?)?$/;

const unreadable = (text: string) =>
  new InputProblem(`${quoted(text)}不是能识别的时间，请连同年份写成 2026-01-02 15:04 这样。`);

/** True or false where a date such as 25/12/2026 shows which comes first. */
export function showsDayFirst(text: string): boolean | undefined {
  const [, first, second] = YEAR_LAST.exec(text) ?? [];
  return Number(first) > 12 ? true : Number(second) > 12 ? false : undefined;
}

function splitDate(text: string, { dayFirst }: CellContext): { parts: number[]; rest: string } | null {
  const match = YEAR_FIRST.exec(text) ?? YEAR_LAST.exec(text) ?? NAMED_MONTH.exec(text);
  if (!match) return null;
  const rest = text.slice(match[0].length).replace(/^[\s,]*(\(?(星期|周).\)?)?[\st]*/, "");
  const [a = "", b = "", c = ""] = match.slice(1).filter(Boolean);
  if (/^\d{4}$/.test(a)) return { parts: [a, b, c].map(Number), rest };
  const month = MONTHS.findIndex((name) => a.startsWith(name) || b.startsWith(name)) + 1;
  if (/[a-z]/.test(a + b)) return { parts: [Number(c), month, Number(a) || Number(b)], rest };
  const order = Number(a) === Number(b) || (showsDayFirst(text) ?? dayFirst);
  if (order === undefined) {
    throw new InputProblem(`${quoted(text)}分不清哪个是月、哪个是日，请写成 2026-01-02 这样年份在前的格式。`);
  }
  return { parts: (order ? [c, b, a] : [c, a, b]).map(Number), rest };
}

function readClock(text: string): { ms: number; offsetMs?: number } | null {
  const match = CLOCK.exec(text);
  if (!match) return null;
  const [, period, h, m, s, fraction, packedM, packedS, half, utc, sign, offsetH, offsetM] = match;
  const [minutes, seconds] = [Number(m ?? packedM ?? 0), Number(s ?? packedS ?? 0)];
  let hours = Number(h);
  if (hours < 12 && (half === "pm" || /下午|晚上/.test(period ?? "") || (period === "中午" && hours < 3)))
    hours += 12;
  else if (hours === 12 && period === "晚上") hours = 24;
  else if (hours === 12 && (half === "am" || period === "凌晨" || period === "上午")) hours = 0;
  const ms = Math.round((hours * 3600 + minutes * 60 + seconds + Number(fraction ?? 0)) * 1000);
  if (ms > DAY_MS || minutes > 59 || seconds > 59) return null;
  if (!sign) return { ms, offsetMs: utc ? 0 : undefined };
  return { ms, offsetMs: Number(`${sign}1`) * (Number(offsetH) * 60 + Number(offsetM ?? 0)) * 60_000 };
}

/** `dayOnlyMs` is the time of day given to a date that has none. */
function readMoment(original: string, context: CellContext, dayOnlyMs: number): number {
  const text = original.normalize("NFKC").toLowerCase();
  if (/^1\d{9}(\d{3})?$/.test(text)) return Number(text.padEnd(13, "0"));
  if (/^[3-6]\d{4}(\.\d+)?$/.test(text)) {
    const wall = Math.round((Number(text) - EXCEL_DAYS_BEFORE_1970) * 86_400) * 1000;
    return context.clock.toMoment(wall + (Number.isInteger(Number(text)) ? dayOnlyMs : 0));
  }
  const date = splitDate(text, context);
  const time = date && (date.rest ? readClock(date.rest) : { ms: dayOnlyMs, offsetMs: undefined });
  if (!date || !time) throw unreadable(original);
  const [year = 0, month = 0, day = 0] = date.parts;
  const midnight = new Date(Date.UTC(year, month - 1, day));
  if (year < 1970 || midnight.getUTCMonth() !== month - 1 || midnight.getUTCDate() !== day) {
    throw new InputProblem(`${quoted(original)}不是有效的日期。`);
  }
  const wall = midnight.getTime() + time.ms;
  return time.offsetMs === undefined ? context.clock.toMoment(wall) : wall - time.offsetMs;
}

function writeMoment(moment: number, clock: ZoneClock): string {
  const wall = clock.toWall(moment);
  // In the hour that repeats when the clocks go back, only UTC names the moment.
  if (clock.toMoment(wall) !== moment) return new Date(moment).toISOString();
  return new Date(wall)
    .toISOString()
    .replace("T", " ")
    .replace(/(\.000)?Z$/, "");
}

function momentType(dayOnlyMs: number): ValueType<number> {
  return {
    read: (text, context) =>
      text.startsWith("0000-00-00") ? null : readMoment(text, context, dayOnlyMs) + context.shiftTimesMs,
    write: writeMoment,
  };
}

export const moment = momentType(0);
/** A sale that ends on a date includes that day. */
export const endMoment = momentType(DAY_MS - 1000);

const EVENT_START = String.raw`\d{4}[-/.年]\d{1,2}[-/.月]\d{1,2}日?`;
const BETWEEN_EVENTS = new RegExp(String.raw`\s*[|｜\n]\s*(?=${EVENT_START}|$)`);
const EVENT = new RegExp(
  String.raw`^(${EVENT_START}(?:[ T]*\d{1,2}[:：]\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?)\s*(.+)$`,
  "s",
);

export const shippingEvents: ValueType<ShippingEvent[]> = {
  read: (text, context) =>
    text
      .split(BETWEEN_EVENTS)
      .filter(Boolean)
      .map((entry) => {
        const [, time, said] = EVENT.exec(entry) ?? [];
        if (!time || !said)
          throw new InputProblem(`${quoted(entry)}应写成“2026-01-02 10:00 已揽收”，多条用 | 分隔。`);
        return { at: readMoment(time, context, 0) + context.shiftTimesMs, text: said };
      }),
  write: (events, clock) => events.map(({ at, text }) => `${writeMoment(at, clock)} ${text}`).join("|"),
  blank: () => [],
};
