// Each fix writes to the shop's data, so the very next answer has it.
import { type GapRow, resolveGapGroup } from "@/db/console/gap-groups";
import { saveCheck } from "@/db/console/saved-checks";
import { listDevices, saveDevices } from "@/db/devices";
import { saveFit } from "@/db/fit";
import { savePolicies } from "@/db/policies";
import { findProducts } from "@/db/products";
import { saveSynonym } from "@/db/synonyms";
import { resolveDevice } from "@/lib/shop/fit/devices";
import { searchSentence } from "@/lib/shop/search/search-sentence";
import type { Fit, Shop } from "@/lib/shop/types";
import { failed, succeeded } from "./forms";
import type { ActionResult } from "./types";

export async function saveAnswer(shop: Shop, question: string, answer: string): Promise<void> {
  await shop.db.writeShop((tx) => savePolicies(tx, [{ question, answer, demo: false }]));
  await saveCheck(shop.db, { question, policy: question, createdAt: shop.now() });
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
    if ((await findProducts(tx, [sku])).length === 0) return false;
    if (match.status !== "found")
      await saveDevices(tx, [{ name: device, brand: null, aliases: [], demo: false }]);
    await saveFit(tx, [{ sku, device, verdict, note: note || null, demo: false }]);
    return true;
  });
  if (!saved) return failed("这件商品已经删除，请忽略这一条。");
  await resolveGapGroup(shop.db, gap, shop.now());
  return succeeded("已写入适配表，下一位顾客就能得到答案。");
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
