import { NATIVE_COLUMNS } from "../records/native-columns";
import type { Cell, Row } from "../table/types";
import type { Warn } from "../types";
import { money, quantity, salePrice, stock } from "../values/numbers";
import { code, phone, serial } from "../values/texts";

const headersOf = (...types: unknown[]): Set<string | null> =>
  new Set(
    Object.values(NATIVE_COLUMNS).flatMap((columns) =>
      columns.filter(({ type }) => types.includes(type)).map(({ header }) => header),
    ),
  );
const AMOUNTS = headersOf(money, salePrice);
const WHOLE_NUMBERS = headersOf(stock, quantity, code, serial, phone);

const CENTS = new Intl.NumberFormat("en", { useGrouping: false, maximumFractionDigits: 2 });

/** A cell's text for a native column. In a workbook's number, unlike in text, the point is surely a decimal point. */
export function cellFor(target: string | null, row: Row, index: number, warn: Warn): Cell {
  // Rows' payments may be added up, and a merged one was paid once.
  if (target === "实付金额" && row.repeats?.includes(index)) return "";
  const [text, stored] = [row.cells[index], row.numbers?.[index]];
  if (!text || stored === undefined) return text;
  if (WHOLE_NUMBERS.has(target)) return text.replace(/\.0+(?!\d)/, "");
  if (!AMOUNTS.has(target)) return text;
  return text.replace(/[\d.]+/, (shown) => {
    if (Math.abs(Number(shown) - Math.abs(stored)) > 0.0099)
      warn(`「${target}」按表格里显示的数导入，但单元格里存的数小数位更多，请核对。`, row.number);
    return CENTS.format(Number(shown));
  });
}
