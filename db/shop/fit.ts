import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { among, type Database, prepared, rowReader } from "../connection/database";
import { devices, fit } from "../schema/shop/catalog";
import type { Device, Fit } from "../schema/shop/records";

const upsert = prepared(({ $client: client }) =>
  client.prepare(
    `INSERT INTO devices (name, brand, aliases, demo) VALUES (?, ?, ?, ?)
     ON CONFLICT (name) DO UPDATE SET brand = excluded.brand, aliases = excluded.aliases, demo = excluded.demo`,
  ),
);

/** Adds or replaces devices by name. */
export async function saveDevices(tx: Database, list: Device[]): Promise<void> {
  for (const { name, brand, aliases, demo } of list) {
    upsert(tx.shop).run(name, brand, JSON.stringify(aliases), Number(demo));
  }
}

/** Deletes devices with their fit rows, and says how many there were. */
export async function deleteDevices(tx: Database, names: string[]): Promise<number> {
  return tx.shop.delete(devices).where(among(devices.name, names)).run().changes;
}

/** In the order they were added. */
export async function listDevices(db: Database): Promise<Device[]> {
  return db.shop.select().from(devices).orderBy(sql`rowid`).all();
}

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

const readFit = rowReader<Fit>(getTableColumns(fit));
const ofSkus = among(fit.sku, sql.placeholder("skus"));
const ofDevice = eq(fit.device, sql.placeholder("device"));

const selects = prepared((shop) => {
  const where = (condition?: SQL) =>
    shop.select().from(fit).where(condition).orderBy(fit.sku, fit.device).prepare();
  return {
    anyDevice: { all: where(), bySku: where(ofSkus) },
    oneDevice: { all: where(ofDevice), bySku: where(and(ofSkus, ofDevice)) },
  };
});

export async function listFit(db: Database, only: { skus?: string[]; device?: string } = {}): Promise<Fit[]> {
  const { skus, device } = only;
  const select = selects(db.shop)[device === undefined ? "anyDevice" : "oneDevice"][skus ? "bySku" : "all"];
  return select.values({ skus: JSON.stringify(skus), device }).map(readFit);
}

const MOST_KEPT_ROWS = 30_000;

/** A function that gives a product's verdicts by device. Recent products are read once. */
export function verdictsReader(db: Database): Promise<(sku: string) => ReadonlyMap<string, Fit>> {
  return db.learned("verdicts", async () => {
    const kept = new LRUCache<string, Map<string, Fit>>({
      maxSize: MOST_KEPT_ROWS,
      sizeCalculation: (verdicts) => verdicts.size + 2,
      memoMethod(sku) {
        const rows = selects(db.shop).anyDevice.bySku.values({ skus: JSON.stringify([sku]) });
        return new Map(rows.map(readFit).map((row) => [row.device, row]));
      },
    });
    return (sku) => kept.memo(sku);
  });
}
