import { join } from "node:path";
import demoShop from "@/db/demo/shop.json";
import { loadDemoIfNew } from "@/lib/importing/demo/load-demo";
import { shopOf } from "@/lib/shop/shop-of";
import type { OwnerServices } from "../services";
import { shopFilesIn } from "./find-shops";
import { importShop } from "./import-shop";
import { casesFolder } from "./load-cases";
import { type ModelEntries, type OpenShop, openTemporaryShop } from "./temporary-shop";
import type { ShopFiles } from "./types";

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
