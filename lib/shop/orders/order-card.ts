import { listOrderRequests } from "@/db/chat/requests";
import type { Order, ShippingEvent } from "@/db/schema/shop/records";
import { formatDate, formatTime } from "@/lib/config/time-zone";
import type { OrderCard } from "@/lib/protocol/parts";
import { maskAddress, maskName, maskPersonalNumbers, maskPhone } from "../privacy";
import { REQUEST_STATUS } from "../requests/cards";
import { goodsOf } from "../requests/items";
import { rulesOf } from "../requests/kinds";
import type { Shop } from "../shop";
import { lastFourDigits } from "./access";
import { freshnessOf } from "./freshness";
import { ORDER_STATUS } from "./states";

/** Carriers and staff repeat the recipient's details in their notes. */
function maskNote(note: string, order: Order): string {
  let text = note;
  if (order.address) text = text.split(order.address).join(maskAddress(order.address));
  if (order.recipient) text = text.split(order.recipient).join(maskName(order.recipient));
  text = text.replace(
    /(?<=(?:签收|收件|收货)人[是为:：\s]+)(?!本人)\p{Script=Han}{2,4}(?![*\p{Script=Han}])/gu,
    maskName,
  );
  text = maskPersonalNumbers(text, [order.orderNo, order.trackingNo ?? ""]);
  const digits = lastFourDigits(order.phone);
  return digits ? text.replace(new RegExp(`(?<=\\*|尾号)${digits}`, "g"), "****") : text;
}

/** The carrier's events, with the order's own milestones where the carrier has not told them. */
function eventsOf(order: Order): ShippingEvent[] {
  const milestones: [number | null, string, RegExp][] = [
    [order.placedAt, "已下单", /下单/],
    [order.shippedAt, "已发货", /已发货/],
    [order.deliveredAt, "已签收", /已.{0,4}签收/],
  ];
  const untold = milestones.flatMap(([at, text, told]) =>
    at === null || order.events.some((event) => told.test(event.text)) ? [] : [{ at, text }],
  );
  return [...untold, ...order.events].sort((a, b) => a.at - b.at);
}

/** All that a shopper or a model ever sees of an order. The caller has checked access. */
export async function orderCard(shop: Shop, order: Order): Promise<OrderCard> {
  const { timeZone } = shop.settings;
  const requests = await listOrderRequests(shop.db, order.orderNo);
  const { at, outdated } = await freshnessOf(shop, order);
  const onItsWay = order.state === "paid" || order.state === "shipped";
  return {
    orderNo: order.orderNo,
    status: ORDER_STATUS[order.state],
    state: order.state,
    items: order.items.map(({ sku, title, quantity, priceCents }) => ({ sku, title, quantity, priceCents })),
    paidCents: order.paidCents,
    carrier: order.carrier,
    trackingNo: order.trackingNo,
    recipient: order.recipient && maskName(order.recipient),
    phone: order.phone && maskPhone(order.phone),
    address: order.address && maskAddress(order.address),
    timeline: eventsOf(order).map(({ at, text }) => ({
      time: formatTime(at, timeZone),
      text: maskNote(text, order),
    })),
    expectedDelivery: onItsWay && order.expectedAt !== null ? formatDate(order.expectedAt, timeZone) : null,
    afterSales: order.afterSales && maskNote(order.afterSales, order),
    requests: requests.map((request) => {
      const { id, state, decisions } = request;
      const [goods, note] = [goodsOf(request), decisions.at(-1)?.note];
      return {
        id,
        title: rulesOf(request).title,
        state,
        status: REQUEST_STATUS[state],
        ...(goods && { goods }),
        ...(note && { note: maskNote(note, order) }),
      };
    }),
    updatedAt: formatTime(at, timeZone),
    ...(outdated && { outdated }),
  };
}
