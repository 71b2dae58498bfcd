import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import demoShop from "@/db/demo/shop.json";
import { findProducts } from "@/db/shop/products";
import { loadDemoIfNew } from "@/lib/importing/demo/load-demo";
import { shopOf } from "@/lib/shop/shop";
import type { OwnerServices } from "../services";
import { type Fault, refuseFaults } from "./faults";
import { casesFolder } from "./load-cases";
import { importShop, shopFilesIn } from "./shop-files";
import { type ModelEntries, type OpenShop, openTemporaryShop } from "./temporary-shop";
import { type Case, OWN_SHOP, type ShopFiles, type Subject } from "./types";

/** Every conversation begins at this moment, which the cases' sales and return windows assume. */
const OPENING = Date.parse(`${demoShop.anchorDay}T10:00:00+08:00`);

export const SAMPLE_SHOPS = { demo: "岩鹭影具", tea: "栖云茶舍", outdoor: "远岫户外" };
export type SampleShop = keyof typeof SAMPLE_SHOPS;

export function openSampleShop(
  owner: OwnerServices,
  name: SampleShop,
  models: ModelEntries,
): Promise<OpenShop> {
  const folder = join(casesFolder(owner.packageRoot), `${name}-shop`);
  const fill = (services: OwnerServices): Promise<unknown> =>
    name === "demo"
      ? loadDemoIfNew(services)
      : importShop(shopOf(services), shopFilesIn(folder) as ShopFiles);
  return openTemporaryShop(owner, { name: SAMPLE_SHOPS[name], opening: OPENING, fill }, models);
}

function digestOf(files: ShopFiles): string {
  const hash = createHash("sha256");
  for (const path of Object.values(files)) if (path) hash.update(path).update(readFileSync(path));
  return hash.digest("hex");
}

async function openShop(
  owner: OwnerServices,
  name: string,
  files: ShopFiles | undefined,
  { model }: Subject,
): Promise<OpenShop> {
  const models = model ? { [model.name]: model.entry } : {};
  if (files) {
    let digest = "";
    const fill = async (services: OwnerServices): Promise<void> => {
      await importShop(shopOf(services), files);
      digest = digestOf(files);
    };
    return { ...(await openTemporaryShop(owner, { name, fill }, models)), digest };
  }
  if (name !== OWN_SHOP) return openSampleShop(owner, name as SampleShop, models);
  if (model) await owner.models.refresh(owner.config.current());
  return { services: owner, forConversation: () => owner, async close() {} };
}

async function checkPages(
  { id, shop, turns, place = { file: id } }: Case,
  { db }: OwnerServices,
): Promise<Fault[]> {
  const pages = [...new Set(turns.flatMap(({ page }) => page ?? []))];
  const held = await findProducts(db, pages);
  return pages
    .filter((page) => !held.some(({ sku }) => sku === page))
    .map((page) => ({ ...place, message: `page 写的商品编码 ${page} 不在店铺 ${shop} 里。` }));
}

/** Opens every shop that the cases need, so that a fault in any of them shows before a conversation is paid for. */
export async function openShops(
  owner: OwnerServices,
  cases: Case[],
  written: Map<string, ShopFiles>,
  subject: Subject,
): Promise<Map<string, OpenShop>> {
  const shops = new Map<string, OpenShop>();
  const faults: Fault[] = [];
  try {
    for (const each of cases) {
      const open =
        shops.get(each.shop) ?? (await openShop(owner, each.shop, written.get(each.shop), subject));
      shops.set(each.shop, open);
      if (each.twin !== "en") faults.push(...(await checkPages(each, open.services)));
    }
    refuseFaults(faults);
    for (const { services } of shops.values()) await services.meaning.catchUp();
    return shops;
  } catch (error) {
    for (const open of shops.values()) await open.close();
    throw error;
  }
}
