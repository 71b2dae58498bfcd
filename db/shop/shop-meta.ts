import { eq, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { EDITION } from "../connection/caches";
import type { Database } from "../connection/database";
import { shopMeta } from "../schema/shop/meta";

export type ShopContents = Record<
  "products" | "devices" | "fit" | "mounts" | "policies" | "orders" | "demo",
  boolean
>;

export async function readShopMeta<T>(db: Database, key: string): Promise<T | undefined> {
  return (await db.shop.select().from(shopMeta).where(eq(shopMeta.key, key)).get())?.value as T | undefined;
}

export async function writeShopMeta(tx: Database, key: string, value: unknown): Promise<void> {
  await tx.shop
    .insert(shopMeta)
    .values({ key, value })
    .onConflictDoUpdate({ target: shopMeta.key, set: { value } })
    .run();
}

/** Empties what every process has `learned`, once this commits. Any write beyond prices, stock and orders must call it. */
export async function markEdition(tx: Database): Promise<void> {
  await writeShopMeta(tx, EDITION, ((await readShopMeta<number>(tx, EDITION)) ?? 0) + 1);
}

/** Deletes rows that are learned from, and says how many there were. */
export async function deleteLearned(
  tx: Database,
  table: SQLiteTable,
  where: SQL | undefined,
): Promise<number> {
  const { changes } = await tx.shop.delete(table).where(where).run();
  if (changes > 0) await markEdition(tx);
  return changes;
}

/** Which kinds of data the shop has. `products` and `mounts` count listed products; `demo` any demo product. */
export function shopContents(db: Database): Promise<ShopContents> {
  return db.cached("contents", async () => {
    const has = async (rows: string): Promise<boolean> =>
      !!(await db.shop.get(sql.raw(`select 1 from ${rows} limit 1`)));
    return {
      products: await has("products where listed = 1"),
      devices: await has("devices"),
      fit: await has("fit"),
      mounts: await has("products where (provides <> '[]' or requires <> '[]') and listed = 1"),
      policies: await has("knowledge"),
      orders: await has("orders"),
      demo: await has("products where demo = 1"),
    };
  });
}
