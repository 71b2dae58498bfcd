import { CsvError, type Options, parse } from "csv-parse/sync";
import { HEADER_SEARCH_ROWS, InputProblem, MAX_ROWS, TOO_MANY_ROWS } from "../problems";
import type { HeaderScore } from "../table/find-table";
import type { Sheet } from "../table/types";
import type { Warn } from "../types";

const SEPARATORS = [",", "\t", ";", "|", "，", "；"];
/** Excel can save bare separators down to its last row. */
const MAX_LINES = 1_100_000;

function split(text: string, delimiter: string, options: Options = {}): string[][] {
  return parse(text, {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== "\t",
    ...options,
  });
}

/** The separator that gives the best header, or else the most rows of one width. */
function findSeparator(text: string, score: HeaderScore): string {
  const sample = text.slice(0, 100_000);
  const merits = SEPARATORS.map((separator) => {
    const rows = split(sample, separator, { to: HEADER_SEARCH_ROWS, skip_records_with_error: true });
    const alike = rows.map((row) => rows.filter(({ length }) => length > 1 && length === row.length).length);
    return Math.max(0, ...rows.map(score)) * 100 + Math.max(0, ...alike);
  });
  return SEPARATORS[merits.indexOf(Math.max(...merits))] ?? ",";
}

/** Counts line ends outside quotes, which is many times quicker than parsing. */
function refuseLongFile(text: string): void {
  let [lines, filledLines, inQuotes, filled] = [0, 0, false, false];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') inQuotes = !inQuotes;
    else if (inQuotes || (char !== "\n" && char !== "\r"))
      filled ||= char !== "," && char !== ";" && char !== "\t";
    else if (char === "\n" || text[at + 1] !== "\n") {
      if (filled) filledLines++;
      filled = false;
      if (++lines > MAX_LINES || filledLines > MAX_ROWS + HEADER_SEARCH_ROWS)
        throw new InputProblem(TOO_MANY_ROWS);
    }
  }
}

/** Two stray quotes in one column make one cell of the rows between them, with all their separators. */
function holdsRows(cell: string, separator: string, width: number): boolean {
  if (width < 3 || !cell.includes("\n")) return false;
  return cell.split(separator).length - 1 === (cell.split("\n").length - 1) * (width - 1);
}

export function readCsv(whole: string, score: HeaderScore, warn: Warn): Sheet {
  // Excel hides its sep= line, so row numbers start after it.
  const hint = /^"?sep=(.)"?[,;\t]*(\r\n|\n|\r)/i.exec(whole);
  const text = whole.slice(hint?.[0].length);
  refuseLongFile(text);
  try {
    const separator = hint?.[1] ?? findSeparator(text, score);
    const records = split(text, separator);
    for (const [index, cells] of records.entries()) {
      if (cells.some((cell) => holdsRows(cell, separator, cells.length))) {
        warn("有一格的内容像是吞进了后面的几行，请检查引号是否成对。", index + 1);
      }
    }
    return { delimited: true, rows: records.map((cells, index) => ({ number: index + 1, cells })) };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputProblem(
      "从这一行起引号没有成对，文件可能不完整。请补上或删掉多余的引号。",
      Number(error.records) + 1,
    );
  }
}
