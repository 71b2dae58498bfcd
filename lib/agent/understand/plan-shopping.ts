import { findProduct } from "@/lib/shop/catalog/find-product";
import { compact } from "@/lib/shop/language/normalize";
import { readNeed } from "@/lib/shop/search/read-need";
import { searchProducts } from "@/lib/shop/search/search-products";
import { buildKitTool } from "../tools/build-kit";
import { checkFitTool } from "../tools/check-fit";
import { compareProductsTool } from "../tools/compare-products";
import { getProductTool } from "../tools/get-product";
import { remark } from "../tools/tool";
import * as cues from "./cues";
import { call, type Plan, type Reading } from "./plan";
import { freshSearch, refineSearch } from "./plan-search";
import { points, readPositions, subjectOf } from "./references";

const MOST_COMPARED = 4;

/** The product that a phrase names, and whether the phrase singles it out from others of its kind. */
async function productNamed(
  { context: { shop } }: Reading,
  phrase: string,
): Promise<{ sku: string; certain: boolean } | undefined> {
  const need = await readNeed(shop, phrase);
  if (need.skus[0]) return { sku: need.skus[0], certain: true };
  if (!need.namesProduct) return undefined;
  const { products } = await searchProducts(shop, { ...need.query, limit: 2 });
  const certain =
    products.length === 1 || !!need.device || /[a-z\d]/.test(need.query.text) || need.query.text.length > 4;
  return products[0] && { sku: products[0].sku, certain };
}

/** 「甲能装在乙上吗」, either way round, or 「能装吗」 of the products at hand. */
async function planFit(reading: Reading, atHand: string[]): Promise<Plan | undefined> {
  const { context, text, need, can } = reading;
  const verb = cues.FIT_VERB.exec(text);
  if (!verb || !can(checkFitTool) || !cues.YES_OR_NO.test(text) || cues.LISTING.test(text)) return undefined;
  // 适合新手吗 and 支持快充吗 are about the product, not about a device.
  if (!need.device && /适合|支持/.test(verb[0]) && !/我的/.test(text)) return undefined;
  const check = (sku: string, device?: string): Plan => [call(reading, checkFitTool, { sku, device })];
  if (atHand[0]) return atHand.slice(0, MOST_COMPARED).flatMap((sku) => check(sku));

  const sides = [text.slice(0, verb.index), text.slice(verb.index + verb[0].length)];
  for (const [index, side] of sides.entries()) {
    const product = await productNamed(reading, side);
    if (!product) continue;
    const { device } = await readNeed(context.shop, sides[1 - index] ?? "");
    if (device?.status === "found") context.state.device = device.name;
    return product.certain ? check(product.sku) : undefined;
  }
  const subject = subjectOf(context.state);
  return subject ? check(subject) : undefined;
}

async function planComparison(reading: Reading, atHand: string[]): Promise<Plan | undefined> {
  const { context, text, need } = reading;
  if (!cues.COMPARING.test(text)) return undefined;
  const sides = text.split(/和|与|跟|还是|、|\bvs\b|\band\b/).slice(0, MOST_COMPARED);
  const named =
    atHand.length < 2 && sides.length > 1
      ? await Promise.all(sides.map((side) => productNamed(reading, side)))
      : [];
  const picked = new Set([...atHand, ...named.flatMap((product) => product?.sku ?? [])]);
  const skus =
    picked.size < 2 && !need.namesProduct
      ? [...new Set([...picked, ...(context.state.shown ?? [])])]
      : [...picked];
  return skus.length > 1
    ? [call(reading, compareProductsTool, { skus: skus.slice(0, MOST_COMPARED) })]
    : undefined;
}

/** The products that the message picks out by code, link, position or pointing. */
async function productsAtHand(
  { context: { shop, state }, text, need }: Reading,
  positions: string[],
): Promise<string[]> {
  const picked = [...need.skus, ...positions];
  const subject = subjectOf(state);
  if (picked[0] || !subject || !points(text)) return picked;
  if (!need.namesProduct) return [subject];
  // 这个杯子多大 is about the cup at hand; 这个有配套的盖子吗 is a search for lids.
  const title = compact((await findProduct(shop, subject))?.title ?? "");
  const noun = /[这那]一?[个款件种只台条](..)/.exec(text)?.[1] ?? "\0";
  return title.includes(noun) ||
    title.includes(compact(need.query.text)) ||
    !/配套|搭配|推荐|有没有|别的|其他/.test(text)
    ? [subject]
    : [];
}

/** The plan for a message about products; undefined for any other. */
export async function planShopping(reading: Reading): Promise<Plan | undefined> {
  const { context, text, need, can } = reading;
  const { state } = context;
  if (!can(getProductTool)) return undefined;
  const reference = readPositions(text, state);
  if (reference?.outOfRange && state.shown)
    return [remark(`刚才列出了 ${state.shown.length} 款，您说的是哪一款？`)];
  if (cues.KIT.test(text) && can(buildKitTool) && !points(text))
    return [call(reading, buildKitTool, { purpose: need.query.text || undefined })];

  const atHand = await productsAtHand(reading, reference?.skus ?? []);
  const plan = (await planComparison(reading, atHand)) ?? (await planFit(reading, atHand));
  if (plan) return plan;
  const wantsOthers = cues.CHEAPER.test(text) || cues.DEARER.test(text);
  if (wantsOthers && atHand[0]) state.focus = atHand[0];
  const details = (skus: string[]): Plan =>
    skus.slice(0, MOST_COMPARED).map((sku) => call(reading, getProductTool, { sku }));
  if (atHand[0] && !wantsOthers) return details(atHand);

  const refined = await refineSearch(reading);
  if (refined) return [refined];
  // Once the talk is about an order, a product's name alone is more likely a complaint than a wish.
  const complaining = cues.AFTER_PURCHASE.test(text) || (state.topic === "service" && text.length > 8);
  if (
    need.namesProduct &&
    (!complaining || cues.ASKS_FOR_GOODS.test(text) || /想[买配看]|推荐|多少钱/.test(text))
  )
    return [freshSearch(reading)];
  const subject = subjectOf(state);
  return subject && cues.ABOUT_PRODUCT.test(text) ? details([subject]) : undefined;
}
