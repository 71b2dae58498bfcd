import type { ZoneClock } from "@/lib/config/time-zone";
import type { CsvCell } from "../csv-output";

export interface CellContext {
  clock: ZoneClock;
  shiftTimesMs: number;
  /** Whether 01/02/2026 is in February, where other dates in the file settle it. */
  dayFirst: boolean | undefined;
  /** The unit in the column's header. */
  unit: string;
  warn(message: string): void;
}

/** How one sort of value is read from a cell and written back. `read` throws an InputProblem. */
export interface ValueType<T> {
  read(text: string, context: CellContext): T | null;
  write(value: T, clock: ZoneClock): CsvCell;
  /** What an empty cell means, where that is not null. */
  blank?(): T | undefined;
}
