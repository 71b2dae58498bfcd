import { stringify } from "csv-stringify/sync";
import { cleanCell } from "./table/clean-cell";

export type CsvCell = string | number | null;

/** Without it, Excel on a Chinese Windows reads UTF-8 as GBK. */
export const CSV_BOM = "\uFEFF";

const FORMULA = /^\s*[=+\-@＝＋－＠]/;
/** Text that Excel would turn into a rounded number, a number without its zeros, or a date. */
const FRAGILE = /^(\d{12,}|0\d+|\d+\.\d*0|\d+(\.\d+)?e[+-]?\d+|\d{1,4}[-/:]\d{1,2})$/i;

function protect(cell: CsvCell): CsvCell {
  if (typeof cell !== "string") return cell;
  if (FORMULA.test(cell) || cleanCell(cell) !== cell.trim()) return `'${cell}`;
  return FRAGILE.test(cell) ? `\t${cell}` : cell;
}

/** CSV lines in which Excel runs no formula and loses no digit. An import removes the guards again. */
export function csvLines(rows: CsvCell[][]): string {
  return stringify(
    rows.map((row) => row.map(protect)),
    { record_delimiter: "windows", quoted_match: /[\t\r\n;]/ },
  );
}

/** A whole file, header row first. */
export function csvFile(rows: CsvCell[][]): string {
  return CSV_BOM + csvLines(rows);
}
