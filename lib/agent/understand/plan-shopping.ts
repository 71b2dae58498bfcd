import { cardsFor } from "@/lib/shop/catalog/cards";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { compact } from "@/lib/shop/language/normalize";
import { formatYuan } from "@/lib/shop/money";
import { buildKitTool } from "../tools/build-kit";
import { getProductTool } from "../tools/get-product";
import { choicesOf, remark } from "../tools/tool";
import * as cues from "./cues";
import { briefly, call, type Plan, type Reading } from "./plan";
import { searchEachKind } from "./plan-browse";
import { MOST_COMPARED, planComparison } from "./plan-comparison";
import { planFit } from "./plan-fit";
import { freshSearch, narrowSearch, refineSearch, searchForHead } from "./plan-search";
import { spotGoods } from "./read-wishes";
import { points, readPositions, subjectOf } from "./references";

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
  const wantsKit =
    cues.KIT.test(text) ||
    (!need.namesProduct && !!(need.device ?? context.state.device) && /套装|搭一?下|搭配一?下/.test(text));
  return wantsKit && !points(text)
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
    return brief ? briefly(lookup) : lookup;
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
  const wantsOthers =
    cues.CHEAPER.test(text) || cues.DEARER.test(text) || (!!need.query.measure && atHand.length < 2);
  if (wantsOthers && atHand[0]) state.focus = atHand[0];

  if (atHand[0] && !wantsOthers) return planDetails(reading, atHand);

  const refined = await refineSearch(reading);
  if (refined) return [refined];
  // Once the talk is about an order, a product's name alone is more likely a complaint than a wish.
  const complaining =
    cues.AFTER_PURCHASE.test(text) ||
    (state.topic === "service" && (text.length > 8 || need.query.text.length < 2));
  if (
    need.namesProduct &&
    (!complaining || cues.ASKS_FOR_GOODS.test(text) || /想[买配看]|推荐|多少钱/.test(text))
  )
    return [(await searchEachKind(reading)) ?? (await searchForHead(reading))];
  const goods = complaining || need.namesProduct ? undefined : await spotGoods(context.shop, text, need);
  const subject = subjectOf(state);
  const isAboutSubject = subject && (cues.ABOUT_PRODUCT.test(text) || cues.BUYING.test(text));
  if (goods && !isAboutSubject) return [freshSearch({ ...reading, need: goods })];
  return isAboutSubject ? planDetails(reading, [subject]) : undefined;
}

/** A follow-up that nothing else explains: a further wish for the last search, or a question about the product at hand. */
export async function planFollowUp(reading: Reading): Promise<Plan | undefined> {
  const { context, text, can } = reading;
  const subject = subjectOf(context.state);
  if (!subject || context.state.topic === "service" || !can(getProductTool)) return undefined;
  const narrowed = await narrowSearch(reading);
  if (narrowed) return [narrowed];
  if (
    !cues.QUESTION.test(text) ||
    !(context.state.focus ?? context.state.pageSku ?? context.state.search?.text)
  )
    return undefined;
  const caveat = {
    facts: {},
    sentence: "资料里没写到的，我不能确定，您可以转人工确认。",
    choices: choicesOf("转人工"),
  };
  return [...(await planDetails(reading, [subject])), caveat];
}
