import { sql } from "drizzle-orm";
import { among, type Database } from "../connection/database";
import { promotions } from "../schema/shop/promotions";
import type { Promotion } from "../schema/shop/records";

/** Adds or replaces promotions by name. */
export async function savePromotions(tx: Database, list: Promotion[]): Promise<void> {
  for (const promotion of list)
    tx.shop
      .insert(promotions)
      .values(promotion)
      .onConflictDoUpdate({ target: promotions.name, set: promotion })
      .run();
}

/** Gives the number that existed. */
export async function deletePromotions(tx: Database, names: string[]): Promise<number> {
  return tx.shop.delete(promotions).where(among(promotions.name, names)).run().changes;
}

/** In the order they were added, whatever their dates. */
export async function listPromotions(db: Database): Promise<Promotion[]> {
  return db.shop.select().from(promotions).orderBy(sql`rowid`).all();
}
