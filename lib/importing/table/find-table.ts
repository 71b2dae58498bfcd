import {
  HEADER_SEARCH_ROWS,
  InputProblem,
  MAX_CELLS,
  MAX_ROWS,
  rejectionAt,
  TOO_MANY_CELLS,
  TOO_MANY_ROWS,
} from "../problems";
import type { Rejection, Warn } from "../types";
import { cleanCell } from "./clean-cell";
import { isPlainUnit, nameKey } from "./header-key";
import { placeOnSheet } from "./places";
import type { Row, Sheet, Table } from "./types";

/** How much a row looks like the header of the kind being imported; 0 for not at all. */
export type HeaderScore = (cells: string[]) => number;

const TOTALS_LABEL =
  /^((本页)?[合总小共]\s*计|汇总|(grand |sub)?totals?|共\s*\d+\s*[条行件个笔单].{0,4})\s*([:：(（].*|\d.*)?$|^(导出|制表|打印)(时间|日期|人)\s*[:：]/i;
const FIGURE = /^(共|[¥￥])?\s*[\d０-９.,，．\s]+\s*[元件个条行笔单种款]?(商品|订单|记录)?$/;

const filled = (row: Row): string[] => row.cells.filter((cell): cell is string => Boolean(cell));
const namesIn = (row: Row): string[] => Array.from(row.cells, (cell) => cell ?? "");

function isTotals(row: Row): boolean {
  const words = filled(row).filter((cell) => !FIGURE.test(cell));
  if (words.length === 0) return filled(row).some((cell) => cell.startsWith("共"));
  return words.every((cell) => TOTALS_LABEL.test(cell));
}

interface Located {
  sheet: Sheet;
  score: number;
  header: Row;
  headers: string[];
  above: Row[];
  body: Row[];
}

function locateHeader(sheet: Sheet, score: HeaderScore): Located | [] {
  for (const { cells } of sheet.rows) {
    cells.forEach((cell, index) => {
      if (cell) cells[index] = cleanCell(cell);
    });
  }
  // A table copied from a chat comes inside a code fence.
  const rows = sheet.rows.filter(({ cells }) => cells.some(Boolean) && !/^```\w*$/.test(cells[0] ?? ""));
  const top = rows.slice(0, HEADER_SEARCH_ROWS);
  const widest = Math.max(...top.map((row) => filled(row).length));
  // Where no name is known, the header is the first row that is about as full as the data.
  const scores = top.map((row) => score(namesIn(row)) + (filled(row).length > widest / 2 ? 0.5 : 0));
  const best = Math.max(0, ...scores);
  const at = scores.indexOf(best);
  const header = rows[at];
  if (!header) return [];
  const headers = namesIn(header).map((name) => name.replace(/\s+/g, " "));
  return { sheet, score: best, header, headers, above: rows.slice(0, at), body: rows.slice(at + 1) };
}

/** A stray separator moves every later cell, so such a row cannot be trusted. */
function dropShiftedRows(header: Row, rows: Row[], rejected: Rejection[], warn: Warn): Row[] {
  const width = header.cells.length;
  const allEndInSeparator = rows.every((row) => row.cells.length > width);
  const named = header.cells.findLastIndex(Boolean) + 1;
  return rows.filter(({ number, cells }) => {
    if (cells.length < named) warn("这一行的列数比表头少，缺少的列保持原样。", number);
    if (cells.length <= width || (allEndInSeparator && !cells.slice(width).some(Boolean))) return true;
    const cause = `这一行有 ${cells.length} 列，表头只有 ${width} 列。多半是某一格里有分隔符（如 1,299）却没有加引号。`;
    rejected.push(rejectionAt(number, cause));
    return false;
  });
}

/** A sheet's rows of data, without its titles, repeated headers, totals and stray cells. */
function dataRows(found: Located, score: HeaderScore, rejected: Rejection[], warn: Warn): Row[] {
  const { sheet, header, headers, above, body } = found;
  const names = filled(header);
  for (const row of above.filter((row) => names.length > 2 && filled(row).length === names.length)) {
    if (score(namesIn(row)) === 0) warn("这一行在表头上方，没有导入。", row.number);
  }
  let rows = body.filter((row, index) => {
    if (names.length > 1 && header.cells.every((name, at) => !name || name === row.cells[at])) return false;
    if (index === 0 && filled(row).every(isPlainUnit)) return false;
    if (!isTotals(row)) return true;
    warn("这是合计或页脚行，没有导入。", row.number);
    return false;
  });
  if (sheet.delimited) rows = dropShiftedRows(header, rows, rejected, warn);
  for (const { number, cells, hidden } of rows) {
    if (cells.some((cell, index) => cell && !headers[index])) warn("没有列名的列没有导入。", number);
    if (hidden) warn("这一行在表格里是隐藏的（或被筛选掉了），也一并导入。", number);
  }
  const unseen = headers.filter(
    (name, at) => name && sheet.hiddenColumns?.some(([from, to]) => from <= at && at <= to),
  );
  if (unseen.length > 0) warn(`这些列在表格里是隐藏的，也一并读取了，请核对：${unseen.join("、")}。`);
  return rows.filter(({ cells }) => cells.some((cell, index) => cell && headers[index]));
}

/** Makes a sheet's rows whole, with their cells in the order of the table's headers. */
function alignRows(rows: Row[], own: string[], headers: string[]): Row[] {
  const unused: (string | null)[] = own.map(nameKey);
  const sources = headers.map((name) => {
    const at = name ? unused.indexOf(nameKey(name)) : -1;
    if (at >= 0) unused[at] = null;
    return at;
  });
  return rows.map(({ number, cells, numbers, repeats }) => ({
    number,
    cells: sources.map((at) => cells[at] ?? ""),
    numbers: numbers && sources.map((at) => numbers[at]),
    repeats: repeats?.map((at) => sources.indexOf(at)),
  }));
}

const columnsOf = ({ headers }: Located): string => headers.filter(Boolean).map(nameKey).sort().join("\n");

/** Finds the one table in a file: the sheet with the best header, and every other that has the same columns. */
export function findTable(sheets: Sheet[], score: HeaderScore, rejected: Rejection[], warn: Warn): Table {
  const located = sheets.flatMap((sheet) => locateHeader(sheet, score));
  const [best] = located.toSorted(
    (a, b) => b.score - a.score || Math.sign(b.body.length) - Math.sign(a.body.length),
  );
  if (!best) throw new InputProblem("文件是空的，没有可以导入的内容。");
  const withData = located.filter(({ body }) => body.length > 0);
  const joined = withData.filter((one) => columnsOf(one) === columnsOf(best));
  for (const { sheet } of withData.filter((one) => one.score >= 1 && !joined.includes(one))) {
    warn(`工作表「${sheet.name}」的列与「${best.sheet.name}」不同，没有导入。要导入请把它另存为一个文件。`);
  }
  if (joined.length > 1) {
    warn(`这些工作表的列相同，一起导入：${joined.map(({ sheet }) => sheet.name).join("、")}。`);
    for (const { sheet } of joined)
      for (const row of sheet.rows) row.number = placeOnSheet(sheets.indexOf(sheet) + 1, row.number);
  }
  const parts = joined.map((one) => ({ ...one, rows: dataRows(one, score, rejected, warn) }));
  const count = parts.reduce((sum, { rows }) => sum + rows.length, 0);
  if (count > MAX_ROWS) throw new InputProblem(TOO_MANY_ROWS);
  if (best.sheet.ragged && count * best.headers.length > MAX_CELLS) throw new InputProblem(TOO_MANY_CELLS);
  return {
    headerRow: best.header.number,
    headers: best.headers,
    rows: parts.flatMap(({ sheet, rows, headers }) =>
      sheet.ragged ? alignRows(rows, headers, best.headers) : rows,
    ),
  };
}
