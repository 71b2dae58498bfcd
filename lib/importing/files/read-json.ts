import { InputProblem, MAX_ROWS, TOO_MANY_ROWS } from "../problems";
import { isPrivateColumn } from "../table/private-columns";
import type { Cell, Row, Sheet } from "../table/types";

type Fields = [name: string, value: string][];

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function parseJson(source: string): unknown {
  // Long numbers are quoted first, since a float would round an order number.
  const text = source.replace(STRING_OR_NUMBER, (token) => (/^\d{16,}$/.test(token) ? `"${token}"` : token));
  try {
    return JSON.parse(text);
  } catch (error) {
    try {
      return text.split(/[\r\n]+/).flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
    } catch {
      throw new InputProblem(
        `JSON 格式有误，请检查引号、逗号和括号是否完整（${(error as Error).message}）。`,
      );
    }
  }
}

/** The records of `[…]`, of a wrapper such as `{ "data": { "list": […] } }`, or a lone record. */
function recordsIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (!isObject(value)) throw new InputProblem("JSON 应为一个数组，每条记录是其中的一个对象。");
  const isRecord = Object.keys(value).some((key) => /编码|订单号|机型|问题|^(sku|order_?no)$/i.test(key));
  const inner = Object.values(value).filter((field) => Array.isArray(field) || isObject(field));
  const lists = inner.filter(Array.isArray);
  if (isRecord || inner.length === 0) return [value];
  if (lists.length > 1)
    throw new InputProblem("JSON 里有不止一个数组，无法确定导入哪个。请每个文件只放一种数据。");
  return recordsIn(lists[0] ?? inner[0]);
}

/** One line for a record, or one for each of its nested items or variants. */
function flatten(record: Record<string, unknown>, prefix = ""): Fields[] {
  let lines: Fields[] = [[]];
  for (const [key, value] of Object.entries(record)) {
    const nested = [value].flat().filter(isObject);
    // What lies under "supplier" stays marked as the supplier's.
    const inner = nested.flatMap((item) =>
      flatten(item, prefix || (isPrivateColumn(key, "orders") ? `${key}.` : "")),
    );
    if (inner.length > 1 && lines.length > 1) {
      throw new InputProblem(`一条记录里有不止一个对象数组（如 ${key}），无法展开成表格。`);
    }
    const additions: Fields[] = inner.length > 0 ? inner : [[[prefix + key, [value ?? ""].flat().join("|")]]];
    // A record's own field comes before a nested one of the same name, and wins.
    lines = lines.flatMap((line) =>
      additions.map((more) =>
        nested.length ? [...line, ...more] : [...line.filter(([name]) => name !== prefix + key), ...more],
      ),
    );
  }
  return lines;
}

export function readJson(text: string): Sheet {
  const records = recordsIn(parseJson(text));
  if (records.length > MAX_ROWS + 1) throw new InputProblem(TOO_MANY_ROWS);
  if (records.every(Array.isArray)) {
    return {
      rows: records.map((cells, at) => ({ number: at + 1, cells: cells.map((cell) => String(cell ?? "")) })),
    };
  }
  const columns = new Map<string, number>();
  const rows = records.flatMap((record, at): Row[] => {
    if (!isObject(record)) throw new InputProblem("这条记录不是 JSON 对象。", at + 1);
    return flatten(record).map((fields) => {
      const cells: Cell[] = [];
      for (const [name, value] of fields) {
        if (!columns.has(name)) columns.set(name, columns.size);
        cells[columns.get(name) as number] ??= value;
      }
      return { number: at + 1, cells };
    });
  });
  return { rows: [{ number: 0, cells: [...columns.keys()] }, ...rows] };
}
