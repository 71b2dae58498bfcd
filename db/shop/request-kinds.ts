import { eq, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import type { OwnRequestKind } from "../schema/shop/records";
import { requestKinds } from "../schema/shop/request-kinds";

/** Adds or replaces it by name. */
export async function saveRequestKind(tx: Database, kind: OwnRequestKind): Promise<void> {
  tx.shop
    .insert(requestKinds)
    .values(kind)
    .onConflictDoUpdate({ target: requestKinds.name, set: kind })
    .run();
}

export async function deleteRequestKind(tx: Database, name: string): Promise<boolean> {
  return tx.shop.delete(requestKinds).where(eq(requestKinds.name, name)).run().changes > 0;
}

/** In the order they were added. */
export function listRequestKinds(db: Database): Promise<OwnRequestKind[]> {
  return db.learned("request-kinds", async () =>
    db.shop.select().from(requestKinds).orderBy(sql`rowid`).all(),
  );
}
