import demoShop from "@/db/demo/shop.json";
import { type ShopContents, shopContents } from "@/db/shop/shop-meta";
import { listShelfCategories } from "@/db/shop/storefront";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { type Shop, shopOf } from "@/lib/shop/shop";

export type DemoShop = typeof demoShop;

export interface Storefront {
  shop: Shop;
  contents: ShopContents;
  categories: string[];
  /** The demo's own copy and samples, while its products are loaded. */
  demo: DemoShop | null;
  deviceNoun: string;
}

export async function readStorefront(): Promise<Storefront> {
  const shop = shopOf(getRuntime());
  const contents = await shopContents(shop.db);
  const demo = contents.demo ? demoShop : null;
  const categories = (await listShelfCategories(shop.db)).map(({ name }) => name);
  return { shop, contents, categories, demo, deviceNoun: demo?.deviceNoun ?? "设备" };
}
