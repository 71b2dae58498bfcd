// Which orders followed a conversation. They are worked out when asked for, so a later refund or erasure drops one out.

import { setImmediate } from "node:timers/promises";
import { customerKey, readCustomerKey } from "@/db/chat/visitors";
import type { Period } from "@/db/console/conditions";
import {
  countCartAdds,
  countFunnel,
  lastTalkIn,
  listPurchases,
  listTalkingCustomers,
} from "@/db/console/sales";
import type { Order } from "@/db/schema/shop/records";
import { listOrdersOfCustomers } from "@/db/shop/orders";
import { orderNoOfRemoteId } from "@/db/shop/source-records";
import { DAY_MS, formatTime } from "@/lib/config/time-zone";
import type { OrderState } from "@/lib/protocol/parts";
import { ordersNumbered } from "@/lib/shop/orders/access";
import type { Shop } from "@/lib/shop/shop";

export const ASSIST_DAYS = 3;
const WINDOW_MS = ASSIST_DAYS * DAY_MS;
/** Files often give an order's time to the minute. */
const ROUNDING_MS = 60_000;
const NO_SALE: OrderState[] = ["unpaid", "cancelled", "refunded"];
/** Shopify's pixel knows an order only by its id, which is far longer than an order's number there. */
const PLATFORM_ID = /^\d{10,}$/;
const MOST_PRODUCTS = 10;
const TIES_AT_ONCE = 100;

export interface Sales {
  /** Conversations that reached each step. */
  funnel: { shown: number; clicked: number; carted: number; ordered: number };
  orders: number;
  cents: number;
  /** Orders that a browser reported in the period, and that the shop has not sent yet. */
  awaited: number;
  /** Best selling first. */
  products: { sku: string | null; title: string; units: number; cents: number; cartAdds: number }[];
}

/** An order, a visitor who may have placed it, and when. */
type Tie = { order: Order; visitorId: string; at: number };

async function reportedTies(shop: Shop, period: Period): Promise<{ ties: Tie[]; awaited: number }> {
  const ties: Tie[] = [];
  const awaited = new Set<string>();
  for (const { orderNo, visitorId, at } of await listPurchases(shop.db, {
    from: period.from - ROUNDING_MS,
    to: period.to + WINDOW_MS,
  })) {
    const known = PLATFORM_ID.test(orderNo) ? await orderNoOfRemoteId(shop.db, orderNo) : undefined;
    const [order] = await ordersNumbered(shop, known ?? orderNo);
    if (!order) {
      if (at >= period.from && at < period.to) awaited.add(orderNo);
      continue;
    }
    // Where the record has no time, or only a day, the report stands in for it.
    const placedAt = order.placedAt ?? at;
    const isDayOnly =
      formatTime(placedAt, shop.settings.timeZone, "HHmmss") === "000000" && at - placedAt < DAY_MS;
    // A number reported long after its order, or before there was one, is a guess or a revisit.
    if (at - placedAt <= WINDOW_MS && placedAt - at <= DAY_MS)
      ties.push({ order, visitorId, at: isDayOnly ? Math.max(at, placedAt) : placedAt });
  }
  return { ties, awaited: awaited.size };
}

async function signedTies({ db }: Shop, period: Period): Promise<Tie[]> {
  const talking = await listTalkingCustomers(db, {
    from: period.from - WINDOW_MS,
    to: period.to + ROUNDING_MS,
  });
  const visitors = new Map(talking.map(({ key, visitorId }) => [key, visitorId]));
  const customers = talking.map(({ key }) => readCustomerKey(key ?? "").customerId);
  return (await listOrdersOfCustomers(db, customers, period)).flatMap((order) => {
    const id = order.customerId ?? "";
    const visitorId = visitors.get(id) ?? (order.demo ? visitors.get(customerKey(id, true)) : undefined);
    return visitorId ? { order, visitorId, at: order.placedAt ?? 0 } : [];
  });
}

const listedCents = ({ items }: Order): number =>
  items.reduce((sum, { priceCents, quantity }) => sum + (priceCents ?? 0) * quantity, 0);

async function bestSellers({ db }: Shop, orders: Order[], period: Period): Promise<Sales["products"]> {
  const sold = new Map<string, Omit<Sales["products"][number], "cartAdds">>();
  for (const { sku, title, quantity, priceCents } of orders.flatMap(({ items }) => items)) {
    const { units = 0, cents = 0 } = sold.get(sku ?? title) ?? {};
    sold.set(sku ?? title, {
      sku,
      title,
      units: units + quantity,
      cents: cents + (priceCents ?? 0) * quantity,
    });
  }
  const best = [...sold.values()]
    .sort((a, b) => b.cents - a.cents || b.units - a.units)
    .slice(0, MOST_PRODUCTS);
  const adds = await countCartAdds(
    db,
    best.flatMap(({ sku }) => sku ?? []),
    period,
  );
  return best.map((product) => ({ ...product, cartAdds: adds.get(product.sku ?? "") ?? 0 }));
}

/** The period's paid orders whose shopper wrote to the assistant in the three days before placing them. */
export async function readSales(shop: Shop, period: Period): Promise<Sales> {
  const { ties, awaited } = await reportedTies(shop, period);
  const assisted = new Map<string, { order: Order; conversationId: string }>();
  for (const [place, { order, visitorId, at }] of [...(await signedTies(shop, period)), ...ties].entries()) {
    if (place % TIES_AT_ONCE === 0) await setImmediate();
    if (assisted.has(order.orderNo) || NO_SALE.includes(order.state) || at < period.from || at >= period.to)
      continue;
    const conversationId = await lastTalkIn(shop.db, visitorId, {
      from: at - WINDOW_MS,
      to: at + ROUNDING_MS,
    });
    if (conversationId) assisted.set(order.orderNo, { order, conversationId });
  }
  const orders = [...assisted.values()].map(({ order }) => order);
  const ordered = new Set([...assisted.values()].map(({ conversationId }) => conversationId)).size;
  return {
    funnel: { ...(await countFunnel(shop.db, period)), ordered },
    orders: orders.length,
    cents: orders.reduce((sum, order) => sum + (order.paidCents ?? listedCents(order)), 0),
    awaited,
    products: await bestSellers(shop, orders, period),
  };
}
