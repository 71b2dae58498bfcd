import type { Table } from "./types";

const ROWS = 200;

/** The filled cells at the top of a column. */
export function firstValues({ headers, rows }: Table, header: string): string[] {
  const index = headers.indexOf(header);
  return rows.slice(0, ROWS).flatMap(({ cells }) => cells[index] || []);
}
