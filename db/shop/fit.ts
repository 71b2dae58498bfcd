import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Database } from "../connection/database";
import { prepared, recordSaver, rowReader } from "../connection/statements";
import { devices, fit } from "../schema/shop/catalog";
import type { Device, Fit } from "../schema/shop/records";
import { deleteLearned, markEdition } from "./shop-meta";

const upsertDevices = recordSaver(devices, "name");
const upsertFit = recordSaver(fit, "sku", "device");

/** Adds or replaces devices by name. */
export async function saveDevices(tx: Database, list: Device[]): Promise<void> {
  await upsertDevices(tx.shop, list);
  if (list[0]) await markEdition(tx);
}

/** Deletes devices with their fit rows, and says how many there were. */
export function deleteDevices(tx: Database, names: string[]): Promise<number> {
  return deleteLearned(tx, devices, tx.shop.among(devices.name, names));
}

/** In the order they were added. */
export async function listDevices(db: Database): Promise<Device[]> {
  return db.shop.select().from(devices).orderBy(sql`rowid`).all();
}

/** Adds or replaces verdicts. The product and the device must exist. */
export async function saveFit(tx: Database, list: Fit[]): Promise<void> {
  await upsertFit(tx.shop, list);
  if (list[0]) await markEdition(tx);
}

/** Deletes verdicts, and says how many there were. */
export async function deleteFit(tx: Database, pairs: Pick<Fit, "sku" | "device">[]): Promise<number> {
  let count = 0;
  for (const { sku, device } of pairs)
    count += await deleteLearned(tx, fit, and(eq(fit.sku, sku), eq(fit.device, device)));
  return count;
}

const readFit = rowReader<Fit>(getTableColumns(fit));
const selects = prepared((shop) => {
  const ofSkus = shop.among(fit.sku, sql.placeholder("skus"));
  const ofDevice = eq(fit.device, sql.placeholder("device"));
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
  return (await select.values({ skus, device })).map(readFit);
}

const MOST_KEPT_ROWS = 30_000;
type Verdicts = Map<string, Fit>;

/** A function that gives each of these products' verdicts by device. Recent products are read once. */
export async function verdictsReader(
  db: Database,
  skus: string[],
): Promise<(sku: string) => ReadonlyMap<string, Fit>> {
  const kept = await db.learned(
    "verdicts",
    async () =>
      new LRUCache<string, Verdicts>({ maxSize: MOST_KEPT_ROWS, sizeCalculation: ({ size }) => size + 2 }),
  );
  const found = new Map<string, Verdicts>(skus.map((sku) => [sku, kept.get(sku) ?? new Map()]));
  const unread = skus.filter((sku) => !kept.has(sku));
  for (const row of unread[0] ? await listFit(db, { skus: unread }) : [])
    found.get(row.sku)?.set(row.device, row);
  for (const sku of unread) kept.set(sku, found.get(sku));
  return (sku) => found.get(sku) ?? new Map();
}
