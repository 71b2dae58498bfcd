import type { ZoneClock } from "@/lib/config/time-zone";
import { InputProblem, rejectionFrom } from "@/lib/importing/problems";
import { isRequired, type NativeColumn } from "@/lib/importing/records/native-columns";
import { isPrivateColumn } from "@/lib/importing/table/private-columns";
import { COLUMNS, ITEM_COLUMNS, MASKS } from "./columns";
import { controlOf } from "./controls";
import { attributesIn, ITEMS, rowsIn } from "./drafts";
import type { Draft, RecordKind } from "./types";

type Note = (message: string) => void;

/** Marketplaces give phones as 1******1234, and those four digits still open the order. */
const isMask = (header: string, text: string): boolean =>
  header in MASKS && text.includes("*") && !(header === "手机号" && /\d{4}$/.test(text));

function readValue(column: NativeColumn, text: string, clock: ZoneClock, note: Note): unknown {
  const { header, type } = column;
  if (text === "" && isRequired(column)) throw new InputProblem("不能为空。");
  if (text === "") return type.blank ? type.blank() : null;
  if (isMask(header, text)) throw new InputProblem("里面有 *，是打过码的内容。请填写完整的信息。");
  const warnings: string[] = [];
  // Typed text is never HTML: writing it first escapes what the importer would strip.
  const cell = controlOf(column) === "prose" ? String(type.write(text, clock)) : text;
  const warn: Note = (warning) => warnings.push(warning);
  const value = type.read(cell, { clock, shiftTimesMs: 0, dayFirst: undefined, unit: "", warn });
  // An import drops such a cell and goes on. Here that would wipe the stored value over a slip.
  if (value === null && warnings[0])
    throw new InputProblem(warnings[0].replace(/，[^，]*$/, "，请改正或清空。"));
  for (const warning of warnings) note(`「${header}」：${warning}`);
  return value;
}

/** Reads a draft's cells with the importer's parsers. Throws one InputProblem that names every faulty field. */
export function readPatch(kind: RecordKind, cells: Draft, clock: ZoneClock, note: Note): object {
  const faults: string[] = [];
  const readFields = (columns: NativeColumn[], texts: (string | undefined)[], place = "") => {
    const fields: Record<string, unknown> = {};
    for (const [at, column] of columns.entries()) {
      const text = texts[at];
      try {
        if (text !== undefined) fields[column.field] = readValue(column, text, clock, note);
      } catch (error) {
        faults.push(place + rejectionFrom(error, 0, column.header).reason);
      }
    }
    return fields;
  };

  const patch = readFields(
    COLUMNS[kind],
    COLUMNS[kind].map(({ header }) => cells[header]),
  );
  if (ITEMS in cells)
    patch.items = rowsIn(cells).map((row, at) => readFields(ITEM_COLUMNS, row, `第 ${at + 1} 件商品的`));
  const attributes = attributesIn(cells);
  for (const [name, text] of attributes) {
    if (text && isPrivateColumn(name))
      faults.push(`属性「${name}」看起来是成本、供应商或内部信息。属性对顾客公开，请删掉它或换个名称。`);
  }
  if (attributes.length > 0)
    patch.attributes = Object.fromEntries(attributes.map(([name, text]) => [name, text || null]));
  if (faults.length > 0) throw new InputProblem(faults.join("\n"));
  return patch;
}
