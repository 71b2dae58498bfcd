import { sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { recordSaver } from "../connection/statements";
import { promotions } from "../schema/shop/promotions";
import type { Promotion } from "../schema/shop/records";

const upsert = recordSaver(promotions, "name");

/** Adds or replaces promotions by name. */
export const savePromotions = (tx: Database, list: Promotion[]): Promise<void> => upsert(tx.shop, list);

/** Gives the number that existed. */
export async function deletePromotions(tx: Database, names: string[]): Promise<number> {
  return (await tx.shop.delete(promotions).where(tx.shop.among(promotions.name, names)).run()).changes;
}

/** In the order they were added, whatever their dates. */
export async function listPromotions(db: Database): Promise<Promotion[]> {
  return db.shop.select().from(promotions).orderBy(sql`rowid`).all();
}
