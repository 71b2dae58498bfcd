import { cardsFor } from "@/lib/shop/catalog/cards";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { compact } from "@/lib/shop/language/normalize";
import { formatYuan } from "@/lib/shop/money";
import { buildKitTool } from "../tools/build-kit";
import { compareProductsTool } from "../tools/compare-products";
import { getProductTool } from "../tools/get-product";
import { remark } from "../tools/tool";
import * as cues from "./cues";
import { call, type Plan, type Reading, reworded } from "./plan";
import { searchEachKind } from "./plan-browse";
import { planFit } from "./plan-fit";
import { refineSearch, searchForHead } from "./plan-search";
import { points, productNamed, readPositions, subjectOf } from "./references";

const MOST_COMPARED = 4;

async function planComparison(reading: Reading, atHand: string[]): Promise<Plan | undefined> {
  const { context, text, need } = reading;
  if (!cues.COMPARING.test(text)) return undefined;
  const sides = text.split(/和|与|跟|还是|、|\bvs\b|\band\b/).slice(0, MOST_COMPARED);
  const named =
    atHand.length < 2 && sides.length > 1
      ? await Promise.all(sides.map((side) => productNamed(context.shop, side)))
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

/** A new kit, or the last one again: 这套多少钱, 再便宜点, 那八百以内呢. */
function planKit(reading: Reading): Plan | undefined {
  const { context, text, need, can } = reading;
  const { topic, kit } = context.state;
  if (!can(buildKitTool)) return undefined;
  const cheaper = cues.CHEAPER.test(text);
  const changed = cheaper || need.query.maxPriceCents || need.device || cues.NO_BUDGET.test(text);
  if (kit && topic === "kit" && !need.namesProduct && (changed || /这一?套|一共|总共|总价/.test(text))) {
    const budget = cheaper && !need.query.maxPriceCents ? kit.totalCents / 100 - 1 : undefined;
    return [call(reading, buildKitTool, { purpose: kit.purpose, budget })];
  }
  return cues.KIT.test(text) && !points(text)
    ? [call(reading, buildKitTool, { purpose: need.query.text || undefined })]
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

/** The products' details. A question of price or stock gets just those, and one about several their sum. */
async function planDetails(reading: Reading, picked: string[]): Promise<Plan> {
  const { context, text } = reading;
  const skus = picked.slice(0, MOST_COMPARED);
  const buying = cues.BUYING.test(text);
  const brief = buying || skus.length > 1 || /多少钱|什么价|价格|[有没现缺补]货|库存/.test(text);
  const plan: Plan = skus.map((sku) => {
    const lookup = call(reading, getProductTool, { sku });
    return brief ? reworded(lookup, (finding) => ({ sentence: finding.sentence.split("\n")[0] })) : lookup;
  });
  if (skus.length > 1 && /一起|一共|总共|加起来|合计/.test(text)) {
    const cards = await cardsFor(context.shop, skus);
    plan.push(
      remark(`各一件合计 ${formatYuan(cards.reduce((sum, { priceCents }) => sum + priceCents, 0))}。`),
    );
  }
  return buying ? [...plan, remark("点击商品卡片就可以购买，我不能替您下单。")] : plan;
}

/** The plan for a message about products; undefined for any other. */
export async function planShopping(reading: Reading): Promise<Plan | undefined> {
  const { context, text, need, can } = reading;
  const { state } = context;
  if (!can(getProductTool)) return undefined;
  const reference = readPositions(text, state);
  if (reference?.outOfRange && state.shown)
    return [remark(`刚才列出了 ${state.shown.length} 款，您说的是哪一款？`)];
  const kit = planKit(reading);
  if (kit) return kit;

  const atHand = await productsAtHand(reading, reference?.skus ?? []);
  const plan = (await planComparison(reading, atHand)) ?? (await planFit(reading, atHand));
  if (plan) return plan;
  const wantsOthers = cues.CHEAPER.test(text) || cues.DEARER.test(text) || !!need.query.measure;
  if (wantsOthers && atHand[0]) state.focus = atHand[0];

  if (atHand[0] && !wantsOthers) return planDetails(reading, atHand);

  const refined = await refineSearch(reading);
  if (refined) return [refined];
  // Once the talk is about an order, a product's name alone is more likely a complaint than a wish.
  const complaining = cues.AFTER_PURCHASE.test(text) || (state.topic === "service" && text.length > 8);
  if (
    need.namesProduct &&
    (!complaining || cues.ASKS_FOR_GOODS.test(text) || /想[买配看]|推荐|多少钱/.test(text))
  )
    return [(await searchEachKind(reading)) ?? (await searchForHead(reading))];
  const named = complaining || !cues.QUESTION.test(text) ? undefined : await productNamed(context.shop, text.split(/能|可以|是不是|是否|有没有|怎么|多[少大重长]/)[0] ?? "");
  if (named?.certain) return planDetails(reading, [named.sku]);
  const subject = subjectOf(state);
  return subject && (cues.ABOUT_PRODUCT.test(text) || cues.BUYING.test(text))
    ? planDetails(reading, [subject])
    : undefined;
}
