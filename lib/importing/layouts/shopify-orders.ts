import type { Row } from "../table/types";
import { FOREIGN_CURRENCY } from "../values/numbers";
import type { Layout, NativeRow } from "./types";

const PAID = ["paid", "authorized", "partiallyrefunded", "partiallypaid"];

export function statusOf(payment: string, fulfilment: string, cancelled: boolean): string {
  if (payment === "refunded") return "已退款";
  if (cancelled || payment === "voided" || payment === "expired" || fulfilment === "restocked")
    return "已取消";
  if (/^(fulfilled|partial)/.test(fulfilment)) return "已发货";
  if (["pending", "unpaid", "due"].includes(payment)) return "待付款";
  return PAID.includes(payment) ? "待发货" : payment;
}

/** An order's first row describes it; every row is one item. */
export const shopifyOrders: Layout = {
  name: "Shopify 订单",
  kind: "orders",
  signature: ["Name", "Financial Status", "Lineitem name"],
  translate({ table, pick, warn }) {
    const payment = pick("订单状态", "Financial Status");
    const fulfilment = pick("订单状态", "Fulfillment Status");
    const cancelledAt = pick("订单状态", "Cancelled at");
    const total = pick("实付金额", "Total");
    const currency = pick(null, "Currency");
    const address = ["Province Name", "City", "Street"].map((part) => pick("收货地址", `Shipping ${part}`));
    const everyRow = Object.entries({
      订单号: "Name",
      商品编码: "Lineitem sku",
      商品名称: "Lineitem name",
      数量: "Lineitem quantity",
      单价: "Lineitem price",
    }).map(([target, name]) => [target, pick(target, name)] as const);
    const firstRow = Object.entries({
      下单时间: ["Created at"],
      发货时间: ["Fulfilled at"],
      收货人: ["Shipping Name", "Billing Name"],
      手机号: ["Shipping Phone", "Phone", "Billing Phone"],
    }).map(([target, names]) => [target, pick(target, ...names)] as const);

    const orderCells = (row: Row): NativeRow["cells"] => {
      const paid = (payment(row) ?? "").toLowerCase().replace(/[\s_]/g, "");
      const sent = (fulfilment(row) ?? "").toLowerCase();
      if (currency(row) && currency(row)?.toUpperCase() !== "CNY") warn(FOREIGN_CURRENCY, row.number);
      if (sent.startsWith("partial")) warn("部分发货的订单按已发货导入。", row.number);
      return {
        ...Object.fromEntries(firstRow.map(([target, read]) => [target, read(row)])),
        订单状态: statusOf(paid, sent, Boolean(cancelledAt(row))),
        实付金额: statusOf(paid, sent, false) === "待付款" ? "" : total(row),
        收货地址: address
          .map((part) => part(row))
          .filter(Boolean)
          .join(" "),
        售后状态: paid === "partiallyrefunded" ? "已部分退款" : undefined,
      };
    };
    const rows = table.rows.map((row) => ({
      number: row.number,
      cells: {
        ...Object.fromEntries(everyRow.map(([target, read]) => [target, read(row)])),
        ...(payment(row) ? orderCells(row) : { 订单状态: "" }),
      },
    }));
    return { rows };
  },
};
