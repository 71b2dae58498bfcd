import { and, asc, eq, getTableColumns, gt, gte, lt, max, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { prepared, recordSaver, rowReader } from "../connection/statements";
import { orders } from "../schema/shop/orders";
import type { Order } from "../schema/shop/records";

const upsert = recordSaver(orders, "orderNo");
const readOrder = rowReader<Order>(getTableColumns(orders));

const selects = prepared((shop) => ({
  byNumbers: shop
    .select()
    .from(orders)
    .where(shop.among(orders.orderNo, sql.placeholder("orderNos")))
    .prepare(),
  byCustomer: shop
    .select()
    .from(orders)
    .where(eq(orders.customerId, sql.placeholder("customerId")))
    .orderBy(sql`${orders.placedAt} desc nulls last`, sql`rowid desc`)
    .limit(sql.placeholder("limit"))
    .prepare(),
}));

/** Inserts or replaces by order number. */
export const saveOrders = (tx: Database, records: Order[]): Promise<void> => upsert(tx.shop, records);

/** Gives the number of orders that existed. */
export async function deleteOrders(tx: Database, orderNos: string[]): Promise<number> {
  return (await tx.shop.delete(orders).where(tx.shop.among(orders.orderNo, orderNos)).run()).changes;
}

/** Exact numbers, in the order asked; unknown ones are left out. This checks nobody's access. */
export async function findOrders(db: Database, orderNos: string[]): Promise<Order[]> {
  if (orderNos.length === 0) return [];
  const rows = (await selects(db.shop).byNumbers.values({ orderNos })).map(readOrder);
  const found = new Map(rows.map((order) => [order.orderNo, order]));
  return [...new Set(orderNos)].flatMap((orderNo) => found.get(orderNo) ?? []);
}

export async function listOrders(
  db: Database,
  { afterOrderNo, limit }: { afterOrderNo?: string; limit: number },
): Promise<Order[]> {
  return db.shop
    .select()
    .from(orders)
    .where(afterOrderNo === undefined ? undefined : gt(orders.orderNo, afterOrderNo))
    .orderBy(asc(orders.orderNo))
    .limit(limit)
    .all();
}

/** Newest first; all of them unless `limit` is given. */
export async function listCustomerOrders(
  db: Database,
  customerId: string,
  limit = 2 ** 31,
): Promise<Order[]> {
  return selects(db.shop).byCustomer.all({ customerId, limit });
}

/** When the shop last sent any order; null when it has none. */
export async function ordersUpdatedAt(db: Database): Promise<number | null> {
  return (
    (
      await db.shop
        .select({ at: max(orders.updatedAt) })
        .from(orders)
        .get()
    )?.at ?? null
  );
}

/** These customers' orders that were placed from `from` until before `to`. */
export async function listOrdersOfCustomers(
  db: Database,
  customerIds: string[],
  { from, to }: { from: number; to: number },
): Promise<Order[]> {
  const placed = and(gte(orders.placedAt, from), lt(orders.placedAt, to));
  return db.shop
    .select()
    .from(orders)
    .where(and(db.shop.among(orders.customerId, customerIds), placed))
    .orderBy(sql`rowid`)
    .all();
}
