import { setImmediate as breathe } from "node:timers/promises";
import type { Database } from "@/db/connection/database";
import type { Order, Product } from "@/db/schema/shop/records";
import { listOrders } from "@/db/shop/orders";
import { listProducts } from "@/db/shop/products";

const limit = 500;

/** Lets the server answer others between pages. */
async function* pages<T>(after: (last: T | undefined) => Promise<T[]>): AsyncGenerator<T[]> {
  for (let page = await after(undefined); page.length > 0; page = await after(page.at(-1))) {
    yield page;
    await breathe();
  }
}

export function productPages(db: Database, afterSku?: string): AsyncGenerator<Product[]> {
  return pages<Product>((last) => listProducts(db, { afterSku: last?.sku ?? afterSku, limit }));
}

export function orderPages(db: Database): AsyncGenerator<Order[]> {
  return pages<Order>((last) => listOrders(db, { afterOrderNo: last?.orderNo, limit }));
}
