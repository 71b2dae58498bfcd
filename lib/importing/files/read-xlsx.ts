import { posix } from "node:path";
import { InputProblem } from "../problems";
import type { Sheet } from "../table/types";
import type { Warn } from "../types";
import { builtInFormat, type NumberFormat, numberFormat } from "./number-format";
import { readWorksheet, type Workbook } from "./read-worksheet";
import { unpackOfficeFile } from "./unpack-office-file";
import { type Attributes, walkXml } from "./walk-xml";

/** The elements of one name in a part, or in one element of it. */
function elements(part: Buffer | undefined, name: string, within?: string): Attributes[] {
  const found: Attributes[] = [];
  let inside = !within;
  walkXml(part, {
    open(opened, attributes) {
      inside ||= opened === within;
      if (inside && opened === name) found.push(attributes);
    },
    close(closed) {
      inside &&= closed !== within;
    },
  });
  return found;
}

function readFormats(styles: Buffer | undefined, from1904: boolean): NumberFormat[] {
  const codes = new Map(elements(styles, "numFmt", "numFmts").map((one) => [one.numFmtId, one.formatCode]));
  const formats = new Map<string | undefined, NumberFormat>();
  return elements(styles, "xf", "cellXfs").map(({ numFmtId: id }) => {
    if (!formats.has(id)) formats.set(id, numberFormat(codes.get(id) ?? builtInFormat(Number(id)), from1904));
    return formats.get(id) as NumberFormat;
  });
}

function readWorkbook(parts: Map<string, Buffer>, warn: Warn): Sheet[] {
  const index = parts.get("xl/workbook.xml");
  if (!index) throw new InputProblem("这是压缩包或其他格式的文档。请先解压，或另存为 XLSX、CSV。");
  const links = elements(parts.get("xl/_rels/workbook.xml.rels"), "Relationship");
  const linked = (matches: (link: Attributes) => boolean | undefined) =>
    parts.get(posix.resolve("/xl", links.find(matches)?.Target ?? "").slice(1));
  const shared = (type: string) => linked(({ Type }) => Type?.endsWith(type)) ?? parts.get(`xl/${type}.xml`);

  const from1904 = elements(index, "workbookPr").some(({ date1904 }) => /^(1|true)$/.test(date1904 ?? ""));
  const book: Workbook = { strings: [], formats: readFormats(shared("styles"), from1904), cells: 0 };
  walkXml(shared("sharedStrings"), { close: (name, text) => name === "si" && book.strings.push(text) });

  return elements(index, "sheet").flatMap(({ name, state = "visible", ...others }) => {
    if (state !== "visible") {
      warn(`工作表「${name}」是隐藏的，没有导入。`);
      return [];
    }
    const id = Object.entries(others).find(([key]) => key.endsWith(":id"))?.[1];
    const part = linked(({ Id }) => Id === id);
    if (!part) throw new Error("The workbook lacks one of its sheets.");
    return { ...readWorksheet(book, part), name };
  });
}

/** A workbook's visible sheets. */
export function readXlsx(bytes: Uint8Array, warn: Warn): Sheet[] {
  try {
    return readWorkbook(unpackOfficeFile(bytes), warn);
  } catch (error) {
    if (error instanceof InputProblem) throw error;
    throw new InputProblem("这个 XLSX 文件已损坏或不完整，无法打开。请用 Excel 或 WPS 重新另存一份。");
  }
}
