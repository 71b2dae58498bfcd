import { realOrdersUpdatedAt } from "@/db/shop/demo-rows";
import { HOUR_MS, ordersKnownAt } from "@/lib/shop/orders/freshness";
import type { Shop } from "@/lib/shop/shop";

/** How old the shop's own order data is, once that passes `staleOrderHours`. Demo orders never go stale. */
export async function staleOrders({
  db,
  now,
  settings,
}: Shop): Promise<{ updatedAt: number; hours: number } | null> {
  const updatedAt = await ordersKnownAt(db, await realOrdersUpdatedAt(db));
  if (updatedAt === null || now() - updatedAt <= settings.staleOrderHours * HOUR_MS) return null;
  return { updatedAt, hours: Math.floor((now() - updatedAt) / HOUR_MS) };
}
