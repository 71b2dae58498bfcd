import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import demoShop from "@/db/demo/shop.json";
import { hasEverHeldProducts } from "@/db/shop/products";
import { saveRequestKind } from "@/db/shop/request-kinds";
import { type Synonym, saveSynonym } from "@/db/shop/synonyms";
import { CONFIG_FILE } from "@/lib/config/parse-config";
import { formatDate, startOfDate } from "@/lib/config/time-zone";
import type { Folders } from "@/lib/config/types";
import { READY_KINDS } from "@/lib/shop/requests/ready-kinds";
import { type Shop, type ShopSource, shopOf } from "@/lib/shop/shop";
import { importFile } from "../import-file";

export type DemoHome = ShopSource & Folders;

/** In this order: a fit row needs its product and its device. */
const FILES = [
  { kind: "products", name: "products.csv" },
  { kind: "devices", name: "devices.csv" },
  { kind: "fit", name: "fit.csv" },
  { kind: "orders", name: "orders.csv" },
  { kind: "policies", name: "policies.md" },
  { kind: "promotions", name: "promotions.csv" },
] as const;

/** The files tell of days before `anchorDay`, which becomes today. Whole days keep the times of day believable. */
function shiftToToday({ now, settings: { timeZone } }: Shop): number {
  return startOfDate(formatDate(now(), timeZone), timeZone) - startOfDate(demoShop.anchorDay, timeZone);
}

async function importDemo(shop: Shop, folder: string): Promise<void> {
  const options = { demo: true, shiftTimesMs: shiftToToday(shop) };
  for (const { kind, name } of FILES) {
    const { rejected } = await importFile(
      shop,
      { kind, name, bytes: readFileSync(join(folder, name)) },
      options,
    );
    if (rejected[0]) throw new Error(`演示数据 ${name} 第 ${rejected[0].row} 行有误：${rejected[0].reason}`);
  }
  for (const kind of READY_KINDS) await saveRequestKind(shop.db, { ...kind, demo: true });
  const columns = ["word", "meaning"];
  for (const synonym of parse<Synonym>(readFileSync(join(folder, "synonyms.csv")), { columns, from: 2 })) {
    await saveSynonym(shop.db, synonym);
  }
}

/** Loads the demo shop, whole or not at all, into a home that has never held a product. Says whether it did. */
export async function loadDemoIfNew(services: DemoHome): Promise<boolean> {
  // Asked before the transaction too, so that an ordinary start never waits for a running import.
  if (await hasEverHeldProducts(services.db)) return false;
  const folder = join(services.packageRoot, "db", "demo");
  return services.db.writeShop(async (db) => {
    if (await hasEverHeldProducts(db)) return false;
    const config = join(services.home, CONFIG_FILE);
    if (!existsSync(config)) writeFileSync(config, readFileSync(join(folder, CONFIG_FILE)));
    await importDemo({ ...shopOf(services), db }, folder);
    return true;
  });
}
