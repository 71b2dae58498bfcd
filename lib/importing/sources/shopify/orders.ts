import { z } from "zod";
import { statusOf } from "../../layouts/shopify-orders";
import { joined } from "../pulled";
import type { Pulled } from "../types";
import { nodesOf, text } from "./values";

const money = z
  .object({ shopMoney: z.object({ amount: z.string() }) })
  .transform(({ shopMoney }) => shopMoney.amount);
const reference = z.object({ legacyResourceId: text }).nullish();
const address = z
  .object({ name: text, phone: text, province: text, city: text, address1: text, address2: text })
  .nullish();

export const orderSchema = z.object({
  name: z.string(),
  processedAt: text,
  cancelledAt: text,
  phone: text,
  displayFinancialStatus: text,
  displayFulfillmentStatus: text,
  returnStatus: text,
  customer: reference,
  shippingAddress: address,
  billingAddress: address,
  totalPriceSet: money,
  parts: z.array(
    z.object({
      sku: text,
      name: text,
      quantity: z.int(),
      currentQuantity: z.int(),
      originalUnitPriceSet: money,
      variant: reference,
    }),
  ),
  fulfillments: z.array(
    z.object({
      status: text,
      createdAt: text,
      deliveredAt: text,
      estimatedDeliveryAt: text,
      trackingInfo: z.array(z.object({ company: text, number: text })),
      events: nodesOf(z.object({ status: text, happenedAt: text, message: text })),
    }),
  ),
});

/** For an event that comes with no words of the carrier's. */
const EVENTS: Record<string, string> = {
  ATTEMPTED_DELIVERY: "派送未成功",
  CARRIER_PICKED_UP: "已揽收",
  CONFIRMED: "快递公司已接单",
  DELAYED: "运输延误",
  DELIVERED: "已签收",
  FAILURE: "运输异常",
  IN_TRANSIT: "运输中",
  OUT_FOR_DELIVERY: "派送中",
  READY_FOR_PICKUP: "待取件",
};

const RETURNS: Record<string, string> = {
  RETURN_REQUESTED: "已申请退货",
  IN_PROGRESS: "退货中",
  INSPECTION_COMPLETE: "退回的商品已验收",
  RETURNED: "已退货",
  RETURN_FAILED: "退货未成功",
};

const plain = (status: string): string => status.toLowerCase().replaceAll("_", "");

export function orderRows(order: z.infer<typeof orderSchema>): Pulled["rows"] {
  const { shippingAddress: to, billingAddress: payer } = order;
  const [payment, fulfilment] = [
    plain(order.displayFinancialStatus) || "paid",
    plain(order.displayFulfillmentStatus),
  ];
  const parcels = order.fulfillments.filter(({ status }) => status === "SUCCESS");
  const times = (field: "createdAt" | "deliveredAt" | "estimatedDeliveryAt"): string[] =>
    parcels.flatMap((parcel) => parcel[field] || []).sort();
  const state = statusOf(payment, fulfilment, !!order.cancelledAt);
  const hasArrived =
    fulfilment === "fulfilled" && !!parcels[0] && times("deliveredAt").length === parcels.length;
  const tracking = parcels.flatMap(({ trackingInfo }) => trackingInfo);
  const events = parcels.flatMap(({ events }) =>
    events.flatMap(({ happenedAt, status, message }) => {
      const words = message.replace(/[\s|｜]+/g, " ") || EVENTS[status];
      return words ? `${happenedAt} ${words}` : [];
    }),
  );
  const cells = {
    订单号: order.name,
    订单状态: state === "已发货" && hasArrived ? "已签收" : state,
    下单时间: order.processedAt,
    顾客编号: order.customer?.legacyResourceId ?? "",
    收货人: to?.name || (payer?.name ?? ""),
    手机号: to?.phone || order.phone || (payer?.phone ?? ""),
    收货地址: joined([to?.province, to?.city, to?.address1, to?.address2], " "),
    实付金额: /pending|voided|expired/.test(payment) ? "" : order.totalPriceSet,
    物流公司: joined(
      tracking.map(({ company }) => company),
      "、",
    ),
    物流单号: joined(
      tracking.map(({ number }) => number),
      "、",
    ),
    发货时间: times("createdAt")[0] ?? "",
    预计送达: times("estimatedDeliveryAt").at(-1) ?? "",
    签收时间: (hasArrived && times("deliveredAt").at(-1)) || "",
    售后状态: RETURNS[order.returnStatus] ?? (payment === "partiallyrefunded" ? "已部分退款" : ""),
    物流轨迹: events.sort().join("|"),
  };
  // What was removed or refunded no longer counts, unless that is all of it.
  const left = order.parts.filter(({ currentQuantity }) => currentQuantity > 0);
  const items = (left[0] ? left : order.parts).map((item) => ({
    商品编码: item.sku,
    平台商品ID: item.variant?.legacyResourceId,
    商品名称: item.name,
    数量: `${item.currentQuantity || item.quantity}`,
    单价: item.originalUnitPriceSet,
  }));
  return (items[0] ? items : [{}]).map((item) => ({ cells: { ...cells, ...item } }));
}
