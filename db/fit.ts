import { and, eq } from "drizzle-orm";
import type { Fit } from "@/lib/shop/types";
import { type Database, prepared } from "./database";
import { fit } from "./schema/shop/catalog";
import { among } from "./sql-lists";

const statements = prepared(({ $client: client }) => ({
  save: client.prepare(
    "INSERT OR REPLACE INTO fit (sku, device, verdict, note, demo) VALUES (?, ?, ?, ?, ?)",
  ),
  remove: client.prepare("DELETE FROM fit WHERE sku = ? AND device = ?"),
}));

/** Adds or replaces verdicts. The product and the device must exist. */
export async function saveFit(tx: Database, list: Fit[]): Promise<void> {
  for (const { sku, device, verdict, note, demo } of list) {
    statements(tx.shop).save.run(sku, device, verdict, note, Number(demo));
  }
}

/** Deletes verdicts, and says how many there were. */
export async function deleteFit(tx: Database, pairs: Pick<Fit, "sku" | "device">[]): Promise<number> {
  return pairs.filter(({ sku, device }) => statements(tx.shop).remove.run(sku, device).changes > 0).length;
}

export async function listFit(db: Database, only: { skus?: string[]; device?: string } = {}): Promise<Fit[]> {
  return db.shop
    .select()
    .from(fit)
    .where(
      and(
        only.skus && among(fit.sku, only.skus),
        only.device === undefined ? undefined : eq(fit.device, only.device),
      ),
    )
    .orderBy(fit.sku, fit.device)
    .all();
}
