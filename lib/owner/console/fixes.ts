// Each fix writes to the shop's data, so the very next answer has it.

import type { Database } from "@/db/connection/database";
import { type GapRow, resolveGapGroup } from "@/db/console/gap-groups";
import type { Fit, Product } from "@/db/schema/shop/records";
import { listDevices, listFit, saveDevices, saveFit } from "@/db/shop/fit";
import { findVariants } from "@/db/shop/product-lookups";
import { findProducts } from "@/db/shop/products";
import { normalize } from "@/db/shop/search/normalize";
import { saveSynonym } from "@/db/shop/synonyms";
import { resolveDevice } from "@/lib/shop/fit/devices";
import { COLOUR } from "@/lib/shop/search/has-word";
import { searchSentence } from "@/lib/shop/search/search-sentence";
import type { Shop } from "@/lib/shop/shop";
import { type ActionResult, failed, succeeded } from "./forms";

/** A variant's name without its colour. Sizes and sides may fit differently; colours do not. */
const shapeOf = ({ variant, attributes }: Product): string =>
  normalize(variant ?? "")
    .replace(normalize(attributes.颜色 ?? ""), "")
    .replace(new RegExp(COLOUR, "g"), "")
    .trim();

/** The product's other colours that have no verdict of their own for the device. */
async function otherColours(db: Database, product: Product, device: string): Promise<string[]> {
  const variants = product.styleCode ? await findVariants(db, [product.styleCode]) : [];
  const skus = variants.flatMap((other) =>
    other.sku !== product.sku && shapeOf(other) === shapeOf(product) ? other.sku : [],
  );
  const judged = await listFit(db, { skus, device });
  return skus.filter((sku) => !judged.some((fit) => fit.sku === sku));
}

/** A device that the shop has not listed yet is added with its verdict. */
export async function fillFit(
  shop: Shop,
  gap: GapRow,
  { verdict, note }: Pick<Fit, "verdict" | "note">,
): Promise<ActionResult> {
  const { sku, device: said } = gap;
  if (!sku || !said) return failed("这不是一条适配问题。");
  if (verdict === "conditional" && !note) return failed("请在说明里写清楚条件，顾客会看到它。");
  const match = await resolveDevice(shop, said);
  if (match.status === "ambiguous") {
    return failed(`“${said}”可能指 ${match.candidates.join("、")}，没法确定是哪一个，请忽略这一条。`);
  }
  const device = match.status === "found" ? match.name : said;
  const saved = await shop.db.writeShop(async (tx) => {
    const [product] = await findProducts(tx, [sku]);
    if (!product) return [];
    if (match.status !== "found")
      await saveDevices(tx, [{ name: device, brand: null, aliases: [], demo: false }]);
    const skus = [sku, ...(await otherColours(tx, product, device))];
    await saveFit(
      tx,
      skus.map((each) => ({ sku: each, device, verdict, note: note || null, demo: false })),
    );
    return skus;
  });
  if (!saved[0]) return failed("这件商品已经删除，请忽略这一条。");
  for (const each of saved) await resolveGapGroup(shop.db, { ...gap, sku: each }, shop.now());
  return succeeded(
    `已写入适配表${saved[1] ? `（连同另外 ${saved.length - 1} 种颜色）` : ""}，下一位顾客就能得到答案。`,
  );
}

export async function addSynonym(
  shop: Shop,
  gap: GapRow,
  synonym: { word: string; meaning: string },
): Promise<ActionResult> {
  const [best] = (await searchSentence(shop, synonym.meaning, { limit: 1 })).products;
  if (!best) return failed(`用“${synonym.meaning}”也搜不到商品，请换一个商品名称里有的词。`);
  await shop.db.writeShop((tx) => saveSynonym(tx, synonym));
  await resolveGapGroup(shop.db, gap, shop.now());
  return succeeded(`已添加。以后搜“${synonym.word}”会找到“${best.title}”这样的商品。`);
}

export async function addAlias(
  shop: Shop,
  gap: GapRow,
  { device: deviceName }: { device: string },
): Promise<ActionResult> {
  const alias = gap.device;
  if (!alias) return failed("这不是一条机型记录。");
  const match = await resolveDevice(shop, deviceName);
  const saved = await shop.db.writeShop(async (tx) => {
    const device = (await listDevices(tx)).find(
      ({ name }) => match.status === "found" && name === match.name,
    );
    if (device) await saveDevices(tx, [{ ...device, aliases: [...new Set([...device.aliases, alias])] }]);
    return device;
  });
  if (!saved) return failed(`机型表里没有“${deviceName}”，请从列表里选一个。`);
  await resolveGapGroup(shop.db, gap, shop.now());
  return succeeded(`已添加。以后“${alias}”会被当作 ${saved.name}。`);
}
