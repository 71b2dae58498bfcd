import { listVerifiedOrderNos } from "@/db/chat/order-access";
import type { Order } from "@/db/schema/shop/records";
import { findOrders } from "@/db/shop/orders";
import type { Shop, Shopper } from "../shop";

function spacedOrderNo(typed: string): string {
  return typed
    .normalize("NFKC")
    .replace(/^[\s#]+/, "")
    .trim();
}

/** An order number without what people vary: width, spaces and a leading #. */
export function bareOrderNo(typed: string): string {
  return spacedOrderNo(typed).replace(/\s/g, "");
}

/** The orders that a typed number may mean. This checks nobody's access. */
export function ordersNumbered(shop: Shop, typed: string): Promise<Order[]> {
  const spellings = [spacedOrderNo(typed), bareOrderNo(typed)]
    .flatMap((form) => [form, form.toUpperCase(), form.toLowerCase()])
    .flatMap((form) => [form, `#${form}`]);
  return findOrders(shop.db, [typed, ...spellings]);
}

export function isSignedOwner(shopper: Shopper, order: Order): boolean {
  return Boolean(shopper.customerId) && order.customerId === shopper.customerId;
}

/** The order, if it is the signed customer's own or was verified in this conversation. */
export async function openOrder(shop: Shop, shopper: Shopper, typed: string): Promise<Order | null> {
  const verified = await listVerifiedOrderNos(shop.db, shopper.conversationId);
  const orders = await ordersNumbered(shop, typed);
  return orders.find((order) => isSignedOwner(shopper, order) || verified.includes(order.orderNo)) ?? null;
}

/** Null for a phone that cannot prove anything: absent, masked at its end, or a row of zeros. */
export function lastFourDigits(phone: string | null): string | null {
  const plain = (phone ?? "").normalize("NFKC").replace(/[\s()-]/g, "");
  return /^0+$/.test(plain) ? null : (/\d{4}$/.exec(plain)?.[0] ?? null);
}
