import { join } from "node:path";
import demoShop from "@/db/demo/shop.json";
import { loadDemoIfNew } from "@/lib/importing/demo/load-demo";
import { type Runtime, shopOf } from "@/lib/server/runtime/runtime";
import { shopFilesIn } from "./find-shops";
import { importShop } from "./import-shop";
import { casesFolder } from "./load-cases";
import { type ModelEntries, type OpenShop, openTemporaryShop } from "./temporary-shop";
import type { ShopFiles } from "./types";

/** Every conversation begins at this moment, which the cases' sales and return windows assume. */
const OPENING = Date.parse(`${demoShop.anchorDay}T10:00:00+08:00`);

export const SAMPLE_SHOPS = { demo: "岩鹭影具", tea: "栖云茶舍", outdoor: "远岫户外" };
export type SampleShop = keyof typeof SAMPLE_SHOPS;

export function openSampleShop(owner: Runtime, name: SampleShop, models: ModelEntries): Promise<OpenShop> {
  const folder = join(casesFolder(owner.packageRoot), `${name}-shop`);
  const fill = (runtime: Runtime): Promise<unknown> =>
    name === "demo" ? loadDemoIfNew(runtime) : importShop(shopOf(runtime), shopFilesIn(folder) as ShopFiles);
  return openTemporaryShop(owner, { name: SAMPLE_SHOPS[name], opening: OPENING, fill }, models);
}
