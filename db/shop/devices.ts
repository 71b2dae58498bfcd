import { sql } from "drizzle-orm";
import { among, type Database, prepared } from "../connection/database";
import { devices } from "../schema/shop/catalog";
import type { Device } from "../schema/shop/records";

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
