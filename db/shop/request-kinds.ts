import { eq, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { recordSaver } from "../connection/statements";
import type { OwnRequestKind } from "../schema/shop/records";
import { requestKinds } from "../schema/shop/request-kinds";
import { deleteLearned, markEdition } from "./shop-meta";

const upsert = recordSaver(requestKinds, "name");

/** Adds or replaces it by name. */
export async function saveRequestKind(tx: Database, kind: OwnRequestKind): Promise<void> {
  await upsert(tx.shop, [kind]);
  await markEdition(tx);
}

export async function deleteRequestKind(tx: Database, name: string): Promise<boolean> {
  return (await deleteLearned(tx, requestKinds, eq(requestKinds.name, name))) > 0;
}

/** In the order they were added. */
export function listRequestKinds(db: Database): Promise<OwnRequestKind[]> {
  return db.learned("request-kinds", async () =>
    db.shop.select().from(requestKinds).orderBy(sql`rowid`).all(),
  );
}
