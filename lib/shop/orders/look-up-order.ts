import { createHmac } from "node:crypto";
import { type LockRules, listVerifiedOrderNos, settleGuess } from "@/db/chat/order-access";
import { signingKey } from "@/db/chat/stored-values";
import type { Order } from "@/db/schema/shop/records";
import { findOrders, listCustomerOrders, ordersUpdatedAt } from "@/db/shop/orders";
import { formatDate, formatTime } from "@/lib/config/time-zone";
import type { OrderCard, OrderChoice } from "@/lib/protocol/parts";
import type { Shop, Shopper } from "../shop";
import { bareOrderNo, lastFourDigits, openOrder, ordersNumbered } from "./access";
import { ordersKnownAt } from "./freshness";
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

/** A mobile carrier puts many shoppers behind one address. */
export const LOCKS: LockRules = { perOrder: 5, perAddress: 100, spanMs: 3_600_000 };

export type OrderLookUp =
  | { status: "found"; order: OrderCard }
  | { status: "need-digits" | "not-matched" | "locked"; message: string };

const NEED_DIGITS = "为保护您的隐私，请再告诉我这笔订单收货手机号的后四位。";
const LOCKED =
  "核对失败的次数较多，为保护订单信息，查询已暂停，请一小时后再试。您也可以登录后查看，或联系人工客服。";

async function notMatched(shop: Shop): Promise<string> {
  const updatedAt = await ordersKnownAt(shop.db, await ordersUpdatedAt(shop.db));
  const updated =
    updatedAt === null ? "" : `订单数据更新于 ${formatTime(updatedAt, shop.settings.timeZone)}，`;
  return (
    `没有查到订单号和手机号后四位都对得上的订单，请再核对一下。${updated}最新的订单可能还没有同步过来。` +
    "如果确认无误，或订单没有留完整的手机号，请登录后查看，或联系人工客服。"
  );
}

/**
 * The one way into an order. Until it is open, no answer depends on whether the number exists.
 * `phoneLast4` must be digits that the shopper typed.
 */
export async function lookUpOrder(
  shop: Shop,
  shopper: Shopper,
  { orderNo, phoneLast4 }: { orderNo: string; phoneLast4?: string },
): Promise<OrderLookUp> {
  const open = await openOrder(shop, shopper, orderNo);
  if (open) return { status: "found", order: await orderCard(shop, open) };
  const digits = phoneLast4?.normalize("NFKC").trim() ?? "";
  if (!/^\d{4}$/.test(digits)) return { status: "need-digits", message: NEED_DIGITS };

  const match = (await ordersNumbered(shop, orderNo)).find((order) => lastFourDigits(order.phone) === digits);
  const key = await signingKey(shop.db, "order-guesses");
  const hash = (...parts: string[]): string =>
    createHmac("sha256", key).update(JSON.stringify(parts)).digest("base64url");
  const number = bareOrderNo(orderNo).toUpperCase();
  const outcome = await settleGuess(
    shop.db,
    {
      conversationId: shopper.conversationId,
      opens: match?.orderNo ?? null,
      guess: hash(number, digits),
      orderKey: hash(number),
      addressKey: hash(shopper.clientAddress),
      at: shop.now(),
    },
    LOCKS,
  );
  if (outcome === "locked") return { status: "locked", message: LOCKED };
  if (!match) return { status: "not-matched", message: await notMatched(shop) };
  return { status: "found", order: await orderCard(shop, match) };
}
