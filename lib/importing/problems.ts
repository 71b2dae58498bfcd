import { clip } from "@/lib/protocol/text";
import { describePlace, sheetAt } from "./table/places";
import {
  type Counts,
  IGNORED,
  type ImportReport,
  type Kind,
  type Progress,
  type Rejection,
  type Warn,
  type Warning,
} from "./types";

const MEGABYTE = 1024 * 1024;

export const MAX_FILE_BYTES = 100 * MEGABYTE;
export const MAX_ROWS = 500_000;
export const MAX_UNPACKED_BYTES = 300 * MEGABYTE;
/** In one workbook, counting the empty ones inside its rows. */
export const MAX_CELLS = 40_000_000;
/** A header is looked for among this many rows at the top. */
export const HEADER_SEARCH_ROWS = 30;
export const MAX_DOCUMENT_BYTES = 30 * MEGABYTE;
export const MAX_PDF_PAGES = 300;
export const MAX_KNOWLEDGE_CHARS = 100_000;

export const DOCUMENT_TOO_LARGE = "文档超过 30 MB 的上限，请去掉图片或拆成几份。";
export const TOO_MANY_PAGES = "这个 PDF 超过 300 页的上限，请拆成几份。";
export const tooMuchKnowledge = (length: number): string =>
  `内容有 ${length} 个字，超过 10 万字的上限，请拆成几份。`;
export const TOO_LARGE = "文件超过 100 MB 的上限，请拆成几个文件分别导入。";
export const TOO_MANY_ROWS = "文件超过 500,000 行的上限，请拆成几个文件分别导入。";
export const TOO_MANY_CELLS = "表格超过 4000 万个单元格的上限。请删掉表格以外零散的内容，或另存为 CSV。";
export const UNPACKS_TOO_LARGE = "这个文件解压后超过 300 MB 的上限，请拆成几个文件；表格也可以另存为 CSV。";

/** A fault of the input, in words for the owner. Whoever catches it may know the row and column better. */
export class InputProblem extends Error {
  constructor(
    message: string,
    readonly row = 0,
    readonly column?: string,
  ) {
    super(message);
  }
}

/** Turns a caught InputProblem into a rejection, and lets any other error go on. */
export function rejectionFrom(error: unknown, row?: number, column?: string): Rejection {
  if (!(error instanceof InputProblem)) throw error;
  return rejectionAt(row ?? error.row, error.message, column ?? error.column);
}

export function rejectionAt(row: number, cause: string, column?: string): Rejection {
  return column ? { row, column, reason: `「${column}」列：${cause}` } : { row, reason: cause };
}

export function quoted(text: string): string {
  return `“${clip(text, 40)}”`;
}

/** A value at the length that a preview shows. */
export const shortened = (text: string): string => clip(text, 80);

const ROWS_NAMED = 5;

/** Gathers warnings, one for each wording, however many rows share it. */
export function collectWarnings(): { warn: Warn; list(): Warning[] } {
  const warnings = new Map<string, Warning>();
  return {
    warn(message, row) {
      const warning = warnings.get(message) ?? { message, rows: [], count: 0 };
      warnings.set(message, warning);
      if (row === undefined || warning.rows.at(-1) === row) return;
      if (warning.count++ < ROWS_NAMED) warning.rows.push(row);
    },
    list: () => [...warnings.values()],
  };
}

export function describeWarning({ message, rows, count }: Warning): string {
  if (count === 0) return message;
  const places = sheetAt(rows[0] ?? 0) ? rows.map(describePlace).join("、") : `第 ${rows.join("、")} 行`;
  return `${places}${count > rows.length ? `等 ${count} 行` : ""}：${message}`;
}

export function describeRejection({ row, reason }: Rejection): string {
  return row > 0 ? `${describePlace(row)}：${reason}` : reason;
}

/** Who will see the imported columns, and which they are. */
export function describeExposure(kind: Kind, { layout, preview }: ImportReport): string[] {
  const used = layout?.columns.filter(({ target }) => target !== IGNORED).map(({ header }) => header);
  const lists: [string, string[] | undefined][] = [
    [kind === "orders" ? "只有通过验证的顾客本人能查到的列" : "将对所有顾客公开的列", used],
    ["公开的商品属性", preview?.attributes],
    ["文件里没有、仍然公开的原有属性", preview?.otherAttributes],
  ];
  return lists.flatMap(([label, names]) => (names?.length ? `${label}：${names.join("、")}` : []));
}

export function describeCounts({ created, updated, unchanged, delisted }: Counts): string {
  const rest = `${unchanged ? `，${unchanged} 条没有变化` : ""}${delisted ? `，下架 ${delisted} 件商品` : ""}`;
  return `新增 ${created} 条，更新 ${updated} 条${rest}`;
}

export function describeProgress({ stage, done, total }: Progress): string {
  return stage === "reading"
    ? "正在读取文件…"
    : `正在${stage === "checking" ? "检查" : "写入"}：${done} / ${total}`;
}
