import { parseInZone, wallTime } from "@/lib/shop/time";

const DAY_MS = 86_400_000;

/** Converts between moments and wall-clock readings, which are written as if they were UTC. */
export interface ZoneClock {
  toMoment(wall: number): number;
  toWall(moment: number): number;
}

/** Asks the time zone twice a day rather than once a cell, except on the days when the clocks change. */
function byDay(convert: (time: number) => number): (time: number) => number {
  const offsets = new Map<number, number>();
  const offsetOn = (day: number): number => {
    if (!offsets.has(day)) offsets.set(day, convert(day * DAY_MS) - day * DAY_MS);
    return offsets.get(day) as number;
  };
  return (time) => {
    const day = Math.floor(time / DAY_MS);
    return offsetOn(day) === offsetOn(day + 1) ? time + offsetOn(day) : convert(time);
  };
}

export function zoneClock(timeZone: string): ZoneClock {
  return {
    toMoment: byDay((wall) => parseInZone(new Date(wall).toISOString().slice(0, 23), timeZone)),
    toWall: byDay((moment) => wallTime(moment, timeZone)),
  };
}
