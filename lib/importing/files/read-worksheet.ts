import {
  HEADER_SEARCH_ROWS,
  InputProblem,
  MAX_CELLS,
  MAX_ROWS,
  TOO_MANY_CELLS,
  TOO_MANY_ROWS,
} from "../problems";
import type { Row, Sheet } from "../table/types";
import { generalFormat, type NumberFormat } from "./number-format";
import { type Attributes, walkXml } from "./walk-xml";

/** What a workbook's sheets share. */
export interface Workbook {
  strings: string[];
  /** By style. */
  formats: NumberFormat[];
  /** Over all sheets so far, with the gaps inside a row. */
  cells: number;
}

const isTrue = (flag: string | undefined): boolean => flag === "1" || flag === "true";

function columnOf(address: string): number {
  const letters = /^[A-Z]{0,3}/.exec(address)?.[0] ?? "";
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function put(book: Workbook, { cells }: Row, column: number, text: string): void {
  book.cells += Math.max(column + 1 - cells.length, 1);
  if (book.cells > MAX_CELLS) throw new InputProblem(TOO_MANY_CELLS);
  cells[column] = text;
}

function cellText(book: Workbook, { t: type = "n", s: style }: Attributes, stored: string): string {
  if (stored === "") return "";
  if (type === "b") return String(isTrue(stored));
  if (type === "d") return stored.replace(/(T00:00:00)?(\.0+)?Z?$/, "");
  if (type === "n" && Number.isFinite(Number(stored)))
    return (book.formats[Number(style ?? 0)] ?? generalFormat)(stored);
  const text = type === "s" ? book.strings[Number(stored)] : stored;
  if (text === undefined) throw new Error("A cell names a string that the workbook lacks.");
  return text.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** A merge's value goes down its rows, but not across its columns, or a title would pass for a header. */
function fillMerges(book: Workbook, rows: Row[], ranges: string[]): void {
  const places = new Map(rows.map(({ number }, at) => [number, at]));
  for (const range of ranges) {
    const [top = 0, bottom = 0] = (range.match(/\d+/g) ?? []).map(Number);
    const [start = rows.length, column] = [places.get(top), columnOf(range)];
    const [text, stored] = [rows[start]?.cells[column], rows[start]?.numbers?.[column]];
    for (let at = start + 1; text && (rows[at]?.number ?? Infinity) <= bottom; at++) {
      const row = rows[at] as Row;
      put(book, row, column, text);
      row.repeats ??= [];
      row.repeats.push(column);
      if (stored !== undefined) row.numbers = { ...row.numbers, [column]: stored };
    }
  }
}

/** The rows that hold anything, as the sheet shows them. Empty ones cost nothing, wherever the last cell lies. */
export function readWorksheet(book: Workbook, part: Buffer): Sheet {
  const rows: Row[] = [];
  const merges: string[] = [];
  const hiddenColumns: [from: number, to: number][] = [];
  let row: Row = { number: 0, cells: [] };
  let cell: Attributes = {};
  let [column, isFormula] = [-1, false];
  walkXml(part, {
    open(name, attributes) {
      const { r: address, hidden, ref, min, max } = attributes;
      if (name === "c")
        [cell, column, isFormula] = [attributes, address ? columnOf(address) : column + 1, false];
      else if (name === "f") isFormula = true;
      else if (name === "mergeCell" && ref) merges.push(ref);
      else if (name === "col" && isTrue(hidden)) hiddenColumns.push([Number(min) - 1, Number(max) - 1]);
      else if (name === "row") {
        row = { number: Number(address) || row.number + 1, cells: [], hidden: isTrue(hidden) };
        column = -1;
      }
    },
    close(name, stored) {
      if (name === "row" && row.cells.length > 0 && rows.push(row) > MAX_ROWS + HEADER_SEARCH_ROWS)
        throw new InputProblem(TOO_MANY_ROWS);
      if (name !== "c") return;
      // As an empty cell, a formula with no result would clear a field unnoticed.
      const text = isFormula && !stored && cell.t !== "str" ? "#VALUE!" : cellText(book, cell, stored);
      if (text) put(book, row, column, text);
      if (text && (cell.t ?? "n") === "n" && `${stored}${text}`.includes("."))
        row.numbers = Object.assign(row.numbers ?? {}, { [column]: Number(stored) });
    },
  });
  fillMerges(book, rows, merges);
  return { rows, ragged: true, hiddenColumns };
}
