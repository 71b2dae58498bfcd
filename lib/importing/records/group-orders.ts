import { isDeepStrictEqual } from "node:util";
import type { OrderState } from "@/lib/protocol/parts";
import type { NativeRow, Translation } from "../layouts/types";
import { rejectionAt } from "../problems";
import { headerKey } from "../table/header-key";
import { describePlace } from "../table/places";
import type { Warn } from "../types";
import { NATIVE_COLUMNS } from "./native-columns";
import type { ReadContext, ReadRow } from "./read-patches";

const ITEM_COLUMNS = NATIVE_COLUMNS.orders.filter(({ role }) => role === "item");
const ORDER_COLUMNS = NATIVE_COLUMNS.orders.filter(({ role }) => role !== "item");
/** An order is as far along as the slowest of its parts that is still under way. */
const SLOWEST_FIRST: OrderState[] = [
  "unpaid",
  "paid",
  "shipped",
  "delivered",
  "refunding",
  "completed",
  "refunded",
  "cancelled",
];

/** An order's later rows may leave out its status, or under merged cells even its number. */
export function fillContinuationRows(rows: NativeRow[], warn: Warn): void {
  const statuses = new Map<string | undefined, string>();
  for (const { cells } of rows)
    if (cells.订单状态 && !statuses.has(cells.订单号)) statuses.set(cells.订单号, cells.订单状态);
  for (const [index, { number, cells }] of rows.entries()) {
    const above = rows[index - 1]?.cells.订单号;
    if (above && (cells.商品名称 || cells.商品编码) && ORDER_COLUMNS.every(({ header }) => !cells[header])) {
      cells.订单号 = above;
      warn("没有订单号、只有商品的行，算作上一行订单里的商品。", number);
    }
    if (cells.订单状态 === "") cells.订单状态 = statuses.get(cells.订单号) ?? "";
  }
}

interface Joining {
  subOrders?: boolean;
  /** Each row holds its own share of the payment. */
  addsPayments: boolean;
}

/** One value from those that an order's rows give; undefined when they contradict each other. */
function reconcile(field: string, values: unknown[], { subOrders, addsPayments }: Joining): unknown {
  if (field === "paidCents" && addsPayments) return (values as number[]).reduce((sum, cents) => sum + cents);
  if (values.every((value) => isDeepStrictEqual(value, values[0]))) return values[0];
  if (["carrier", "trackingNo", "afterSales"].includes(field)) return [...new Set(values)].join("、");
  if (field === "shippedAt" || (field === "placedAt" && subOrders)) return Math.min(...(values as number[]));
  if (field === "deliveredAt" || field === "expectedAt") return Math.max(...(values as number[]));
  if (field !== "state" || !subOrders) return undefined;
  // Once a part has left, the order can no longer be treated as waiting to be sent.
  const slowest = SLOWEST_FIRST.find((state) => values.includes(state));
  const partlySent = values.some(
    (state) => state === "shipped" || state === "delivered" || state === "completed",
  );
  return slowest === "paid" && partlySent ? "shipped" : slowest;
}

const isGiven = (value: unknown): boolean =>
  Array.isArray(value) ? value.length > 0 : (value ?? null) !== null;

function joinRows(rows: [ReadRow, ...ReadRow[]], joining: Joining, context: ReadContext): ReadRow {
  const order: ReadRow = { row: rows[0].row, patch: {}, valid: rows.every(({ valid }) => valid) };
  for (const { header, field } of ORDER_COLUMNS) {
    const giving = rows.filter(({ patch }) => isGiven(patch[field]));
    const values = giving.map(({ patch }) => patch[field]);
    const value = values.length > 0 ? reconcile(field, values, joining) : rows[0].patch[field];
    if (value !== undefined) order.patch[field] = value;
    else if (values.length > 0) {
      const odd = giving.find(({ patch }) => !isDeepStrictEqual(patch[field], values[0])) as ReadRow;
      const cause = `与同一订单${describePlace(giving[0]?.row ?? 0)}的内容不一致。这一列属于整个订单，各行应相同或留空。`;
      context.rejected.push(rejectionAt(odd.row, cause, context.sourceOf(header)));
      order.valid = false;
    }
  }
  if (order.valid && new Set(rows.map(({ patch }) => patch.state)).size > 1) {
    context.warn("同一订单里各商品的状态不同，已按仍在进行中的商品合成一个状态。", order.row);
  }
  if (rows.some(({ patch }) => "sku" in patch || "title" in patch)) {
    order.patch.items = rows
      .filter(({ patch }) => patch.sku || patch.title)
      .map(({ patch }) =>
        Object.fromEntries(
          ITEM_COLUMNS.filter(({ field }) => field in patch).map(({ field }) => [field, patch[field]]),
        ),
      );
  }
  if (rows.some(({ patch }) => !patch.sku && !patch.title && (patch.quantity || patch.priceCents))) {
    context.warn("只有数量或单价、没有商品名称或编码的商品没有导入。", order.row);
  }
  return order;
}

/** A bare 金额 is the order's or the item's. Rows of one order that differ in it show which. */
function holdsLineAmounts(orders: ReadRow[][], { sourceOf, warn }: ReadContext): boolean {
  if (headerKey(sourceOf("实付金额")) !== "金额") return false;
  const several = orders.filter((lines) => lines.filter(({ patch }) => patch.paidCents).length > 1);
  const differ = several.some(
    (lines) => new Set(lines.flatMap(({ patch }) => patch.paidCents || [])).size > 1,
  );
  const reading = differ
    ? "是每件商品的金额，已相加作为实付金额"
    : "在同一订单的各行相同，按整单金额导入，没有相加";
  for (const lines of several) warn(`「金额」${reading}。`, lines[0]?.row);
  return differ;
}

/** Joins the rows of each order, wherever they lie. One faulty row keeps the whole order out. */
export function groupOrders(rows: ReadRow[], translation: Translation, context: ReadContext): ReadRow[] {
  const orders = new Map<unknown, [ReadRow, ...ReadRow[]]>();
  for (const row of rows.filter(({ patch }) => patch.orderNo)) {
    const known = orders.get(row.patch.orderNo);
    if (known) known.push(row);
    else orders.set(row.patch.orderNo, [row]);
  }
  const { subOrders } = translation;
  const addsPayments = subOrders || holdsLineAmounts([...orders.values()], context);
  return [...orders.values()].map((lines) => joinRows(lines, { subOrders, addsPayments }, context));
}
