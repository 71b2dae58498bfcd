import { findProducts } from "@/db/products";
import { compact } from "@/lib/shop/language/normalize";
import { readNeed } from "@/lib/shop/search/read-need";
import { searchProducts } from "@/lib/shop/search/search-products";
import { compareProductsTool } from "../tools/compare-products";
import * as cues from "./cues";
import { call, type Plan, type Reading } from "./plan";

export const MOST_COMPARED = 4;

/** The product that each side of 甲和乙 names. The sides share their last word (长款和短款的外套), and the cards on screen come first. */
async function productsOfSides({ context: { shop, state }, text }: Reading): Promise<string[]> {
  const sides = text
    .replace(new RegExp(cues.COMPARING, "g"), (cue) => (/[和与跟]|vs|^比.+多少/.test(cue) ? cue : " "))
    .split(/和|与|跟|还是|、|比(?![较一下比])|\b(?:vs|and|or)\b/);
  if (sides.length < 2) return [];
  const needs = await Promise.all(sides.slice(0, MOST_COMPARED).map((side) => readNeed(shop, side)));
  const head = /的([^\s的]+)/.exec(sides.at(-1) ?? "")?.[1] ?? "";
  const shown = await findProducts(shop.db, state.shown ?? []);
  const picked: string[] = [];
  for (const { skus, query } of needs) {
    const [word = ""] = query.text.split(" ");
    const onScreen =
      word.length > 1 && !query.device
        ? shown.filter(({ title }) => compact(title).includes(compact(word)))
        : [];
    const wanted = {
      ...query,
      text: query.text.includes(head) ? query.text : `${query.text} ${head}`,
      device: query.device ?? state.device,
      limit: 3,
    };
    const found =
      skus[0] || onScreen[0] || !(word || query.device || query.attributes)
        ? []
        : (await searchProducts(shop, wanted)).products;
    const sku = [...skus, ...[...onScreen, ...found].map((product) => product.sku)].find(
      (each) => !picked.includes(each),
    );
    if (sku) picked.push(sku);
  }
  return picked;
}

export async function planComparison(reading: Reading, atHand: string[]): Promise<Plan | undefined> {
  const { context, text, need } = reading;
  if (!cues.COMPARING.test(text)) return undefined;
  const picked = new Set([...atHand, ...(atHand.length < 2 ? await productsOfSides(reading) : [])]);
  const skus =
    picked.size < 2 && !need.namesProduct
      ? [...new Set([...picked, ...(context.state.shown ?? [])])]
      : [...picked];
  return skus.length > 1
    ? [call(reading, compareProductsTool, { skus: skus.slice(0, MOST_COMPARED) })]
    : undefined;
}
