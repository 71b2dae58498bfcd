import { sql } from "drizzle-orm";
import type { Policy } from "@/lib/shop/types";
import type { Database } from "./database";
import { policies } from "./schema/shop/catalog";
import { among } from "./sql-lists";

/** Adds or replaces policies by question. */
export async function savePolicies(tx: Database, list: Policy[]): Promise<void> {
  for (const policy of list) {
    tx.shop
      .insert(policies)
      .values(policy)
      .onConflictDoUpdate({ target: policies.question, set: policy })
      .run();
  }
}

export async function deletePolicies(tx: Database, questions: string[]): Promise<number> {
  return tx.shop.delete(policies).where(among(policies.question, questions)).run().changes;
}

/** In the order they were added. */
export async function listPolicies(db: Database): Promise<Policy[]> {
  return db.shop.select().from(policies).orderBy(sql`rowid`).all();
}
