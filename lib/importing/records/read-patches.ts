import type { Translation } from "../layouts/types";
import { InputProblem, rejectionAt, rejectionFrom } from "../problems";
import { unitOf } from "../table/header-key";
import type { Kind, Numbered, Rejection, Warn } from "../types";
import { endMoment, moment, showsDayFirst } from "../values/times";
import type { CellContext } from "../values/types";
import { isRequired, NATIVE_COLUMNS, type NativeColumn } from "./native-columns";

/** A row's fields. One with a fault keeps those that could be read, so that its key is known. */
export interface ReadRow extends Numbered<Record<string, unknown>> {
  valid: boolean;
}

export interface ReadContext extends Pick<CellContext, "clock" | "shiftTimesMs"> {
  rejected: Rejection[];
  warn: Warn;
  /** The file's own header for a native column. */
  sourceOf(header: string): string;
}

const SPREADSHEET_ERROR = /^#(N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|#{3,})$/;

function refuseFormulaError(text: string): void {
  if (SPREADSHEET_ERROR.test(text)) {
    throw new InputProblem(
      `这一格是表格公式的错误值（${text}），或公式还没有算出结果。请在表格里改好后重新保存。`,
    );
  }
}

function readCell(column: NativeColumn, text: string, context: CellContext): unknown {
  refuseFormulaError(text);
  const value =
    text === "" ? (column.type.blank ? column.type.blank() : null) : column.type.read(text, context);
  if (isRequired(column) && (value ?? null) === null) throw new InputProblem("不能为空。");
  return value;
}

function dayFirstIn(columns: NativeColumn[], { rows }: Translation): boolean | undefined {
  const shown = new Set<boolean | undefined>();
  for (const { header } of columns.filter(({ type }) => type === moment || type === endMoment)) {
    for (const { cells } of rows) shown.add(showsDayFirst(cells[header] ?? ""));
  }
  return shown.has(true) === shown.has(false) ? undefined : shown.has(true);
}

/** Reads every cell as its column's type, and reports every cell that is not one. */
export function readPatches(kind: Kind, translation: Translation, context: ReadContext): ReadRow[] {
  const { rejected, warn, clock, shiftTimesMs } = context;
  const dayFirst = dayFirstIn(NATIVE_COLUMNS[kind], translation);
  let row = 0;
  const columns = NATIVE_COLUMNS[kind].map((column) => {
    const source = context.sourceOf(column.header);
    const warnHere = (message: string) => warn(`「${source}」列：${message}`, row);
    return { column, source, cell: { clock, shiftTimesMs, dayFirst, unit: unitOf(source), warn: warnHere } };
  });
  return translation.rows.map(({ number, cells, attributes, uncounted }) => {
    row = number;
    const faultsBefore = rejected.length;
    const patch: Record<string, unknown> = {};
    for (const { column, source, cell } of columns) {
      const text = cells[column.header] ?? (column.role === "key" ? "" : undefined);
      try {
        const value = text === undefined ? undefined : readCell(column, text, cell);
        if (value !== undefined) patch[column.field] = value;
      } catch (error) {
        rejected.push(rejectionFrom(error, row, source));
      }
    }
    for (const [name, text] of attributes ?? []) {
      if (SPREADSHEET_ERROR.test(text))
        rejected.push(rejectionAt(row, `这一格是表格公式的错误值（${text}）。`, name));
    }
    if (attributes?.length)
      patch.attributes = Object.fromEntries(attributes.map(([name, text]) => [name, text || null]));
    if (uncounted) patch.uncounted = true;
    return { row, patch, valid: rejected.length === faultsBefore };
  });
}
