import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { parseDocument } from "yaml";
import type { Order, Product } from "@/db/schema/shop/records";
import { deleteDemoRows } from "@/db/shop/demo-rows";
import { deleteOrders, findOrders } from "@/db/shop/orders";
import { deleteProducts, findProducts } from "@/db/shop/products";
import { deleteSynonym, listSynonyms } from "@/db/shop/synonyms";
import { editHome } from "@/lib/config/edit-home";
import { CONFIG_FILE } from "@/lib/config/parse-config";
import type { DemoHome } from "./load-demo";

const SHOP_NAME = ["shop", "name"];

function forgetStarterName(services: DemoHome, starterFile: string): void {
  const starter = parseDocument(readFileSync(starterFile, "utf8")).getIn(SHOP_NAME);
  // A config.yaml that cannot be edited keeps the name, and the checklist still asks for a new one.
  if (services.config.current().config.shop.name === starter)
    editHome(services, { config: [{ path: SHOP_NAME, value: "本店" }] });
}

const demoFile = (packageRoot: string, name: string): string => join(packageRoot, "db", "demo", name);

const demoRows = (packageRoot: string, name: string) =>
  parse(readFileSync(demoFile(packageRoot, name)), { from: 2 }) as [string, string][];

/** The demo's products and orders that have lost their demo mark by being changed. They are no less made up. */
export async function findEditedDemo({
  db,
  packageRoot,
}: Pick<DemoHome, "db" | "packageRoot">): Promise<{ products: Product[]; orders: Order[] }> {
  const keysIn = (name: string) => [...new Set(demoRows(packageRoot, name).map(([key]) => key))];
  return {
    products: (await findProducts(db, keysIn("products.csv"))).filter(({ demo }) => !demo),
    orders: (await findOrders(db, keysIn("orders.csv"))).filter(({ demo }) => !demo),
  };
}

interface Keeping {
  keepDevices: boolean;
  /** The SKUs and order numbers, among the edited ones, that the owner has made their own. */
  keep?: string[];
}

/** Removes the demo, and with its orders its sample sign-in. Policies, devices and synonyms that the owner has changed stay. */
export async function removeDemo(services: DemoHome, { keepDevices, keep = [] }: Keeping): Promise<void> {
  const { db, packageRoot } = services;
  const starters = new Map(demoRows(packageRoot, "synonyms.csv"));
  const goes = (key: string) => !keep.includes(key);
  await db.writeShop(async (tx) => {
    const { products, orders } = await findEditedDemo({ db: tx, packageRoot });
    await deleteProducts(tx, products.map(({ sku }) => sku).filter(goes));
    await deleteOrders(tx, orders.map(({ orderNo }) => orderNo).filter(goes));
    await deleteDemoRows(tx, keepDevices);
    for (const { word, meaning } of await listSynonyms(tx)) {
      if (starters.get(word) === meaning) await deleteSynonym(tx, word);
    }
  });
  forgetStarterName(services, demoFile(packageRoot, CONFIG_FILE));
}
