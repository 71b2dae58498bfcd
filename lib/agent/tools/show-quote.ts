// A quote, and the day's promotions, as findings.

import type { BasketLine } from "@/db/schema/chat/conversation-state";
import type { Product } from "@/db/schema/shop/records";
import type { Quote } from "@/lib/protocol/parts";
import { formatYuan } from "@/lib/shop/money";
import type { Running } from "@/lib/shop/promotions/best-deal";
import { spentOn } from "@/lib/shop/promotions/best-deal";
import { type Purchase, pricingOf } from "@/lib/shop/promotions/pricing";
import type { Shortfall } from "@/lib/shop/promotions/quote";
import { quoteFor, shortfallsOf } from "@/lib/shop/promotions/quote";
import { describePromotion, savingsIn } from "@/lib/shop/promotions/wording";
import { shortName } from "./describe-products";
import { type Finding, remark, type ShopContext } from "./tool";

const MOST_LISTED = 10;
const MOST_SHORTFALLS = 3;

/** What code may say besides a model's arguments. */
export interface Quoting {
  basket: BasketLine[];
  buy?: boolean;
  /** The promotions that the shopper wants to reach, and whether to say why any is left out. */
  asked?: string[];
  explains?: boolean;
}

/** Those on the products at hand come first. */
export async function showPromotions({ shop }: ShopContext, atHand: Product[] = []): Promise<Finding> {
  const { running } = await pricingOf(shop);
  if (!running[0]) return remark("今天没有登记的满减、折扣或优惠券，商品价格以页面标价为准。");
  const lines = await Promise.all(
    running
      .toSorted((a, b) => Number(atHand.some(b.covers)) - Number(atHand.some(a.covers)))
      .slice(0, MOST_LISTED)
      .map((promotion) => describePromotion(shop, promotion)),
  );
  const more = running.length - lines.length;
  return {
    facts: { promotionsToday: lines, more: more || undefined },
    sentence: `今天的优惠活动：\n\n${lines.map((line) => `- ${line}\n`).join("")}\n${more ? `另有 ${more} 个活动。` : ""}告诉我想买什么，我来算到手价。`,
  };
}

function topUpSentence({ topUp }: Quote, running: Running[]): string {
  if (!topUp) return "";
  const { name, missingCents, add } = topUp;
  const way =
    add &&
    `，比如加一件「${shortName(add.line.title)}」${formatYuan(add.line.priceCents)}，一起 ${formatYuan(add.deal.totalCents)}`;
  const least = (running.find((each) => each.name === name)?.thresholdCents ?? 0) / 100;
  return `还差 ${formatYuan(missingCents)} 就能参加「${name}」${name.includes(`${least}`) ? "" : `（满 ${least} 元）`}${way ?? ""}。`;
}

/** Why promotions that were asked about are not in a quote. Those for other goods are told only for want of any that fits. */
function whyNot(asked: Running[], quote: Quote, purchases: Purchase[], shortfalls: Shortfall[]): string {
  const told = [...quote.discounts, ...quote.perks, quote.topUp ?? []].flat().map(({ name }) => name);
  const covering = asked.filter(({ covers }) => purchases.some(({ product }) => covers(product)));
  const reasons = (covering[0] ? covering : asked)
    .filter(({ name }) => !told.includes(name))
    .map((promotion) => {
      const name = `「${promotion.name}」`;
      if (!covering[0]) return `${name}不适用于${purchases[1] ? "这些" : "这件"}商品。`;
      const short = shortfalls.find((each) => each.promotion === promotion)?.missingCents;
      return short
        ? `${name}还差 ${formatYuan(short)}，现在用不了。`
        : `${name}不能和上面的优惠同享，已按更划算的来算。`;
    });
  return reasons.slice(0, MOST_SHORTFALLS).join("");
}

export async function showQuote(
  { shop, state }: ShopContext,
  purchases: Purchase[],
  { basket, buy, asked, explains }: Quoting,
  notes: string[] = [],
): Promise<Finding> {
  const quote = await quoteFor(shop, purchases, { device: state.device, towards: asked });
  const { lines, discounts, totalCents, topUp } = quote;
  const subtotal = formatYuan(
    lines.reduce((sum, { priceCents, quantity }) => sum + priceCents * quantity, 0),
  );
  const savings = savingsIn(quote);
  const goods = lines
    .map(({ title, quantity }) => `「${shortName(title)}」${quantity > 1 ? `×${quantity} ` : ""}`)
    .join("、");
  const pricing = await pricingOf(shop);
  const shortfalls = shortfallsOf(pricing, purchases);
  const priced = pricing.linesOf(purchases);
  const left = explains ? pricing.running.filter(({ name }) => asked?.includes(name)) : [];
  const shutOut = pricing.running.filter(
    (promotion) =>
      spentOn(promotion, priced) >= (promotion.thresholdCents || 1) &&
      ![...discounts, ...quote.perks].some(({ name }) => name === promotion.name),
  );
  const add = topUp?.add;
  return {
    facts: {
      lines: lines.map(
        ({ sku, title, priceCents, quantity }) => `${title}[${sku}] ${formatYuan(priceCents)} ×${quantity}`,
      ),
      subtotal,
      savings,
      saved: discounts[1] && formatYuan(discounts.reduce((sum, { cents }) => sum + cents, 0)),
      total: formatYuan(totalCents),
      notReached:
        shortfalls[0] &&
        shortfalls
          .slice(0, MOST_SHORTFALLS)
          .map(
            ({ promotion, missingCents }) =>
              `${promotion.name} ${discounts.some(({ name }) => name === promotion.name) ? "离下一档" : ""}还差 ${formatYuan(missingCents)}`,
          ),
      cannotCombine: shutOut[0] && shutOut.slice(0, MOST_SHORTFALLS).map(({ name }) => name),
      topUp:
        add &&
        `加 ${add.line.title}[${add.line.sku}] ${formatYuan(add.line.priceCents)} 可参加 ${topUp.name}，合计 ${formatYuan(add.deal.totalCents)}`,
      note: `${notes.join("")}卡片已显示，还没有加入购物车，要顾客自己点。这是商品金额，以结算页为准`,
    },
    parts: [{ type: "data-quote", id: "quote", data: quote }],
    sentence: [
      ...notes,
      discounts[0]
        ? `${goods}共 ${subtotal}，${savings.join("，")}，到手 ${formatYuan(totalCents)}。`
        : `${goods}共 ${subtotal}${savings.map((saving) => `，${saving}`).join("")}。`,
      topUpSentence(quote, pricing.running),
      whyNot(left, quote, purchases, shortfalls),
      buy ? "请在卡片上确认后购买，金额以结算页为准。" : "金额以结算页为准。",
    ].join(""),
    skus: [...lines, add?.line ?? []].flat().map(({ sku }) => sku),
    happened: { type: "quoted", basket, topUp: add?.line.sku },
  };
}
