import { z } from "zod";
import { plainText } from "../../values/texts";
import { joined } from "../pulled";
import type { Pulled } from "../types";
import { listOf, moment, text } from "./values";

const address = z.object({
  first_name: text,
  last_name: text,
  state: text,
  city: text,
  address_1: text,
  address_2: text,
  phone: text,
});

export const orderSchema = z.object({
  id: z.int(),
  number: text,
  status: z.string(),
  currency: text,
  total: text,
  customer_id: z.int().nullish(),
  date_created_gmt: moment,
  date_paid_gmt: moment,
  date_completed_gmt: moment,
  billing: address,
  shipping: address,
  line_items: z.array(
    z.object({
      name: text,
      sku: text,
      product_id: z.int(),
      variation_id: z.int().nullish(),
      quantity: z.coerce.number(),
      subtotal: text,
    }),
  ),
  refunds: listOf(z.unknown()),
  meta_data: listOf(z.object({ key: text, value: z.unknown() })),
});

export const ORDER_FIELDS = [
  ...Object.keys(orderSchema.shape),
  "date_created",
  "date_paid",
  "date_completed",
].join();

/** WooCommerce has no tracking of its own in an order. Its Shipment Tracking extension, and others after it, keep it here. */
const TRACKING_KEY = "_wc_shipment_tracking_items";
const parcels = z
  .preprocess(
    (value) => Object.values(value ?? {}),
    z.array(
      z.object({
        tracking_provider: text,
        custom_tracking_provider: text,
        tracking_number: text,
        date_shipped: text,
      }),
    ),
  )
  .catch([]);

/** Any other status is read as a file's would be. */
const STATES: Record<string, string> = {
  failed: "待付款",
  "on-hold": "待付款",
  processing: "待发货",
  "partial-shipped": "已发货",
};

export function orderRows(order: z.infer<typeof orderSchema>): Pulled["rows"] {
  const { status, billing, shipping } = order;
  if (status.endsWith("draft") || status === "trash") return [];
  const sent = parcels.parse(order.meta_data.find(({ key }) => key === TRACKING_KEY)?.value);
  const stated = status === "on-hold" && order.date_paid_gmt ? "待发货" : (STATES[status] ?? status);
  const state = stated === "待发货" && sent[0] ? "已发货" : stated;
  const to = shipping.address_1 ? shipping : billing;
  const { first_name: given, last_name: family } = to;
  const shippedAt = Math.min(...sent.map(({ date_shipped }) => Number(date_shipped) * 1000 || Infinity));
  const cells = {
    订单号: order.number || `${order.id}`,
    订单状态: state,
    下单时间: order.date_created_gmt,
    顾客编号: order.customer_id ? `${order.customer_id}` : "",
    收货人: /\p{Script=Han}/u.test(given + family) ? family + given : `${given} ${family}`.trim(),
    手机号: shipping.phone || billing.phone,
    // A Chinese province is a code, such as CN10.
    收货地址: joined([to.state.replace(/^CN\d+$/, ""), to.city, to.address_1, to.address_2], " "),
    实付金额: order.date_paid_gmt || !/待付款|pending|cancelled/.test(state) ? order.total : "",
    物流公司: joined(
      sent.map((parcel) => parcel.custom_tracking_provider || parcel.tracking_provider),
      "、",
    ),
    物流单号: joined(
      sent.map((parcel) => parcel.tracking_number),
      "、",
    ),
    发货时间: shippedAt < Infinity ? `${shippedAt}` : order.date_completed_gmt,
    售后状态: order.refunds[0] && status !== "refunded" ? "已部分退款" : "",
  };
  const items = order.line_items
    .filter(({ quantity }) => quantity > 0)
    .map(({ name, sku, product_id, variation_id, quantity, subtotal }) => ({
      商品编码: sku,
      平台商品ID: `${variation_id || product_id}`,
      商品名称: plainText(name),
      数量: `${quantity}`,
      单价: subtotal && (Number(subtotal) / quantity).toFixed(2),
    }));
  return (items[0] ? items : [{}]).map((item) => ({ cells: { ...cells, ...item } }));
}
