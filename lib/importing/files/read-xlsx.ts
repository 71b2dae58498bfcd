import { zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { HEADER_SEARCH_ROWS, MAX_ROWS, MAX_SHEET_CELLS, TOO_MANY_ROWS } from "../limits";
import { InputProblem } from "../problems";
import type { Sheet } from "../table/types";
import { unpackOfficeFile } from "./unpack-office-file";

const FILLED_CELL = /<(?:\w+:)?c\s[^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!\/)>/g;
const UNCOMPUTED_FORMULA =
  /<c (r="\w+")(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g;

function refuseLargeSheet(xml: string): void {
  let columns = 0;
  for (const [, letters = "", row] of xml.matchAll(FILLED_CELL)) {
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
    if (Number(row) > MAX_ROWS + HEADER_SEARCH_ROWS) throw new InputProblem(TOO_MANY_ROWS);
    if (Number(row) * columns > MAX_SHEET_CELLS) {
      throw new InputProblem("工作表超过 4000 万个单元格的上限。请删掉表格以外零散的内容，或另存为 CSV。");
    }
  }
}

/** The reader gives #N/A and formulas with no result as empty cells, which would clear a field unnoticed. */
function showErrors(xml: string): string {
  return xml
    .replace(/(<(?:\w+:)?c\s[^<>]*?)\bt="e"/g, '$1t="str"')
    .replace(UNCOMPUTED_FORMULA, '<c $1 t="str"><v>#VALUE!</v></c>');
}

/** Excel keeps 15 digits. A longer number that has been through a float is shown as Excel shows it. */
function numberText(stored: string): string {
  const value = Number(stored);
  if (Math.abs(value) < 1e15) return String(Number(value.toPrecision(15)));
  const intact = Number.isSafeInteger(value)
    ? value % 10 !== 0
    : /^\d+$/.test(stored) &&
      !/^\d{15}0+$/.test(stored) &&
      stored !== String(value) &&
      BigInt(stored) !== BigInt(value);
  return intact ? stored : value.toExponential(5).toUpperCase();
}

function cellText(value: unknown): string {
  if (!(value instanceof Date)) return String(value ?? "");
  const wallClock = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString();
  return wallClock.slice(0, 19).replace("T00:00:00", "").replace("T", " ");
}

function repack(bytes: Uint8Array): ArrayBuffer {
  const parts = unpackOfficeFile(bytes);
  if (!parts.has("xl/workbook.xml")) {
    throw new InputProblem("这是压缩包或其他格式的文档。请先解压，或另存为 XLSX、CSV。");
  }
  for (const [path, part] of parts) {
    if (!path.includes("worksheets/")) continue;
    const xml = part.toString("latin1");
    refuseLargeSheet(xml);
    parts.set(path, Buffer.from(showErrors(xml), "latin1"));
  }
  return zipSync(Object.fromEntries(parts), { level: 0 }).buffer as ArrayBuffer;
}

export async function readXlsx(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    const sheets = await readWorkbook(repack(bytes), { parseNumber: numberText, trim: false });
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      rows: data.map((cells, index) => ({ number: index + 1, cells: cells.map(cellText) })),
    }));
  } catch (error) {
    if (error instanceof InputProblem) throw error;
    throw new InputProblem("这个 XLSX 文件已损坏或不完整，无法打开。请用 Excel 或 WPS 重新另存一份。");
  }
}
