import { listVerifiedOrderNos } from "@/db/chat/order-access";
import type { Order } from "@/db/schema/shop/records";
import { findOrders, listCustomerOrders } from "@/db/shop/orders";
import { formatDate } from "@/lib/config/time-zone";
import type { OrderCard, OrderChoice } from "@/lib/protocol/parts";
import type { Shop, Shopper } from "../shop";
import { orderCard } from "./order-card";
import { ORDER_STATUS } from "./states";

const LISTED = 10;

/** Those verified in this conversation, then the signed customer's newest. */
async function ownOrders(shop: Shop, shopper: Shopper): Promise<Order[]> {
  const verifiedNos = await listVerifiedOrderNos(shop.db, shopper.conversationId);
  const signed = shopper.customerId ? await listCustomerOrders(shop.db, shopper.customerId, LISTED) : [];
  const verified = await findOrders(shop.db, verifiedNos);
  return [...verified, ...signed.filter((order) => !verifiedNos.includes(order.orderNo))];
}

function summaryOf({ items }: Order): string {
  const pieces = items.reduce((sum, item) => sum + item.quantity, 0);
  const first = items[0]?.title ?? "";
  return items.length > 1 ? `${first} 等 ${pieces} 件` : first;
}

export async function listOwnOrders(shop: Shop, shopper: Shopper): Promise<OrderChoice[]> {
  return (await ownOrders(shop, shopper)).map((order) => ({
    orderNo: order.orderNo,
    status: ORDER_STATUS[order.state],
    summary: summaryOf(order),
    placedAt: order.placedAt === null ? null : formatDate(order.placedAt, shop.settings.timeZone),
  }));
}

/** The same orders as `listOwnOrders`, in full. */
export async function ownOrderCards(shop: Shop, shopper: Shopper): Promise<OrderCard[]> {
  return Promise.all((await ownOrders(shop, shopper)).map((order) => orderCard(shop, order)));
}
