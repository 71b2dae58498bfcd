import { eq, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { shopMeta } from "../schema/shop/meta";

export type ShopContents = Record<
  "products" | "devices" | "fit" | "mounts" | "policies" | "orders" | "demo",
  boolean
>;

export async function readShopMeta<T>(db: Database, key: string): Promise<T | undefined> {
  return db.shop.select().from(shopMeta).where(eq(shopMeta.key, key)).get()?.value as T | undefined;
}

export async function writeShopMeta(tx: Database, key: string, value: unknown): Promise<void> {
  tx.shop
    .insert(shopMeta)
    .values({ key, value })
    .onConflictDoUpdate({ target: shopMeta.key, set: { value } })
    .run();
}

/** Which kinds of data the shop has. `products` and `mounts` count listed products; `demo` any demo product. */
export function shopContents(db: Database): Promise<ShopContents> {
  return db.cached("contents", async () => {
    const has = (rows: string): boolean =>
      db.shop.get(sql.raw(`select 1 from ${rows} limit 1`)) !== undefined;
    return {
      products: has("products where listed"),
      devices: has("devices"),
      fit: has("fit"),
      mounts: has("products where (provides <> '[]' or requires <> '[]') and listed"),
      policies: has("knowledge"),
      orders: has("orders"),
      demo: has("products where demo = 1"),
    };
  });
}
