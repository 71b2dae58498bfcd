import { realOrdersUpdatedAt } from "@/db/shop/demo-rows";
import type { Shop } from "@/lib/shop/shop";

const HOUR_MS = 3_600_000;

/** How old the shop's own order data is, once that passes `staleOrderHours`. Demo orders never go stale. */
export async function staleOrders({
  db,
  now,
  settings,
}: Shop): Promise<{ updatedAt: number; hours: number } | null> {
  const updatedAt = await realOrdersUpdatedAt(db);
  if (updatedAt === null || now() - updatedAt <= settings.staleOrderHours * HOUR_MS) return null;
  return { updatedAt, hours: Math.floor((now() - updatedAt) / HOUR_MS) };
}
