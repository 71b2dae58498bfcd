import { and, asc, desc, eq, getTableColumns, gt, gte, lt, max, type Placeholder, sql } from "drizzle-orm";
import { among, type Database, prepared } from "../connection/database";
import { orders } from "../schema/shop/orders";
import type { Order } from "../schema/shop/records";

const columns = Object.keys(getTableColumns(orders)) as (keyof Order)[];
const byNumber = eq(orders.orderNo, sql.placeholder("orderNo"));

const upsertOrder = prepared((shop) => {
  const values = Object.fromEntries(columns.map((name) => [name, sql.placeholder(name)]));
  const set = Object.fromEntries(
    columns
      .filter((name) => name !== "orderNo")
      .map((name) => [name, sql`excluded.${sql.identifier(snakeCase(name))}`]),
  );
  return shop
    .insert(orders)
    .values(values as Record<keyof Order, Placeholder>)
    .onConflictDoUpdate({ target: orders.orderNo, set })
    .prepare();
});
const selectOrder = prepared((shop) => shop.select().from(orders).where(byNumber).prepare());
const deleteOrder = prepared((shop) => shop.delete(orders).where(byNumber).prepare());
const selectCustomerOrders = prepared((shop) =>
  shop
    .select()
    .from(orders)
    .where(eq(orders.customerId, sql.placeholder("customerId")))
    .orderBy(desc(orders.placedAt))
    .limit(sql.placeholder("limit"))
    .prepare(),
);

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** Inserts or replaces by order number. */
export async function saveOrders(tx: Database, records: Order[]): Promise<void> {
  const upsert = upsertOrder(tx.shop);
  for (const order of records) upsert.run({ ...order });
}

/** Gives the number of orders that existed. */
export async function deleteOrders(tx: Database, orderNos: string[]): Promise<number> {
  return orderNos.reduce((count, orderNo) => count + deleteOrder(tx.shop).run({ orderNo }).changes, 0);
}

/** Exact numbers, in the order asked; unknown ones are left out. This checks nobody's access. */
export async function findOrders(db: Database, orderNos: string[]): Promise<Order[]> {
  return [...new Set(orderNos)].flatMap((orderNo) => selectOrder(db.shop).get({ orderNo }) ?? []);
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
export async function listCustomerOrders(db: Database, customerId: string, limit = -1): Promise<Order[]> {
  return selectCustomerOrders(db.shop).all({ customerId, limit });
}

/** When the shop last sent any order; null when it has none. */
export async function ordersUpdatedAt(db: Database): Promise<number | null> {
  return (
    db.shop
      .select({ at: max(orders.updatedAt) })
      .from(orders)
      .get()?.at ?? null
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
    .where(and(among(orders.customerId, customerIds), placed))
    .all();
}
