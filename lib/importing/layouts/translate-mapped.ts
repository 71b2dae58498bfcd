import { ATTRIBUTE_PREFIX } from "../records/native-columns";
import type { Cell, Row, Table } from "../table/types";
import { AS_ATTRIBUTE, IGNORED, type Mapping, type Warn } from "../types";
import { cellFor } from "./cell-for";
import type { NativeRow, Translation } from "./types";

/** Where several columns feed one of these, their texts are joined. */
const JOINED_BY: Record<string, string> = {
  描述: "\n",
  答案: "\n",
  内容: "\n",
  收货地址: "",
  规格: " / ",
  别名: "|",
  提供接口: "|",
  需要接口: "|",
  [AS_ATTRIBUTE]: "，",
};

type Sources = Map<string, number[]>;

const attributeName = (header: string): string =>
  header.startsWith(ATTRIBUTE_PREFIX) ? header.slice(ATTRIBUTE_PREFIX.length) : header;

/** Rows under native names, by a mapping of the file's own headers. Attributes named in `withdrawn` are cleared. */
export function translateMapped(
  { headers, rows }: Table,
  mapping: Mapping,
  withdrawn: string[],
  warn: Warn,
): Translation {
  const fields: Sources = new Map();
  const attributes: Sources = new Map();
  for (const [index, header] of headers.entries()) {
    const target = header ? (mapping[header] ?? IGNORED) : IGNORED;
    const [sources, key] = target === AS_ATTRIBUTE ? [attributes, attributeName(header)] : [fields, target];
    if (target !== IGNORED) sources.set(key, [...(sources.get(key) ?? []), index]);
  }

  const read = (row: Row, indexes: number[], target: string): Cell => {
    if (indexes.length === 1) return cellFor(target, row, indexes[0] as number, warn);
    const texts = [...new Set(indexes.map((index) => cellFor(target, row, index, warn)))];
    const filled = texts.filter(Boolean);
    if (filled.length < 2) return filled[0] ?? (texts.includes("") ? "" : undefined);
    if (target in JOINED_BY) return filled.join(JOINED_BY[target]);
    const names = indexes.map((index) => `第 ${index + 1} 列「${headers[index]}」`).join("和");
    warn(`${names}是同一项，内容却不同，已采用靠左的一列。`, row.number);
    return filled[0];
  };

  const cleared = withdrawn
    .map(attributeName)
    .filter((name) => !attributes.has(name))
    .map((name): [string, string] => [name, ""]);
  return {
    rows: rows.map((row) => {
      const native = { number: row.number, cells: {} as NativeRow["cells"], attributes: [...cleared] };
      for (const [target, indexes] of fields) native.cells[target] = read(row, indexes, target);
      for (const [name, indexes] of attributes) {
        const text = read(row, indexes, AS_ATTRIBUTE);
        if (text !== undefined) native.attributes.push([name, text]);
      }
      return native;
    }),
  };
}
