import { z } from "zod";
import type { BasketLine } from "@/db/schema/chat/conversation-state";
import type { Product } from "@/db/schema/shop/records";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { offerOf } from "@/lib/shop/catalog/offer";
import { variantsNamed, variantsOf } from "@/lib/shop/catalog/variants";
import { fitReader } from "@/lib/shop/fit/check-fit";
import { titleOf } from "@/lib/shop/kits/wording";
import { counted } from "@/lib/shop/language/counts";
import { formatYuan } from "@/lib/shop/money";
import type { Purchase } from "@/lib/shop/promotions/pricing";
import { styleOf } from "@/lib/shop/search/spread";
import { shortName } from "./describe-products";
import type { Quoting } from "./show-quote";
import { showPromotions, showQuote } from "./show-quote";
import { type Finding, remark, type ShopContext, shopTool } from "./tool";

const MOST_LINES = 20;
const MOST_UNITS = 999;
const MOST_CHOICES = 12;
/** How many of the shopper's last messages may have named a size or colour. */
const RECENT = 3;

async function basketOf({ shop }: ShopContext, skus: string[]): Promise<BasketLine[]> {
  const lines = skus.map(async (sku) => {
    const { name, quantity = 1 } = counted(sku);
    return name === sku || (await findProduct(shop, sku)) ? { sku, quantity: 1 } : { sku: name, quantity };
  });
  return Promise.all(lines);
}

/** The sizes or colours that the shopper has still to choose between; none when this one is their choice. */
async function openChoices(context: ShopContext, product: Product): Promise<Product[]> {
  const { shop, state, shopperTexts = [] } = context;
  const all = await variantsOf(shop, product);
  const holds = (skus: string[] = []): Product[] => all.filter(({ sku }) => skus.includes(sku));
  // A card shows one variant, so a call for another has picked it; so has the call that follows the question.
  const isPicked =
    (holds(state.seen)[0] && !state.seen?.includes(product.sku)) ||
    (state.awaiting?.answer === "variant" && holds([state.awaiting.sku])[0]);
  if (isPicked || product.sku === state.pageSku) return [];
  if (state.basket?.some(({ sku, chosen }) => chosen && sku === product.sku)) return [];
  const fitOf = state.device ? await fitReader(shop, all, state.device) : undefined;
  const open = all.filter(
    (variant) => offerOf(variant, shop.now()).inStock && fitOf?.(variant).verdict !== "no",
  );
  // Once other goods are ordered, an earlier colour was theirs.
  const named = shopperTexts.slice(state.basket?.[0] ? -1 : -RECENT).reduceRight(variantsNamed, open);
  if (named.every(({ sku }) => sku === product.sku)) return [];
  return named[1] ? named : open;
}

function askVariant(
  { shop }: ShopContext,
  basket: BasketLine[],
  product: Product,
  choices: Product[],
): Finding {
  const prices = choices.map((variant) => offerOf(variant, shop.now()).priceCents);
  const labels = choices.map(({ variant, sku }) => variant ?? sku);
  const told = labels.map((label, at) =>
    new Set(prices).size > 1 ? `${label} ${formatYuan(prices[at] ?? 0)}` : label,
  );
  const shown = told.slice(0, MOST_CHOICES).join("、") + (told[MOST_CHOICES] ? "等" : "");
  return remark(`「${shortName(product.title)}」有${shown}，${choices[1] ? "您要哪一种" : "您要吗"}？`, {
    facts: {
      note: "还没有生成购买卡片。请先问顾客要哪个规格，选项按钮已显示",
      title: product.title,
      variants: choices.map(({ sku }, at) => `${told[at]} [${sku}]`),
    },
    buttons: choices.slice(0, MOST_CHOICES).map(({ sku }, at) => ({
      label: labels[at] ?? sku,
      action: { tool: "quote", input: { buy: true, basket: withVariant(basket, product.sku, sku) } },
    })),
    skus: [product.sku],
    happened: { type: "asked", awaiting: { answer: "variant", sku: product.sku, basket } },
  });
}

const withVariant = (basket: BasketLine[], from: string, sku: string): BasketLine[] =>
  basket.map((line) => (line.sku === from && !line.chosen ? { ...line, sku, chosen: true } : line));

async function quote(context: ShopContext, { basket, buy, ...asking }: Quoting): Promise<Finding> {
  const { shop } = context;
  const lines = new Map<string, Purchase & BasketLine>();
  const notes: string[] = [];
  for (const line of basket) {
    const product = await findProduct(shop, line.sku);
    if (!product) return remark(`没有找到商品「${shortName(line.sku)}」，它可能已经下架。`);
    const quantity = line.quantity + (lines.get(product.sku)?.quantity ?? 0);
    lines.set(product.sku, { ...line, sku: product.sku, product, quantity });
  }
  if (lines.size > MOST_LINES || [...lines.values()].some(({ quantity }) => quantity > MOST_UNITS))
    return remark(`一次最多能算 ${MOST_LINES} 种商品，每种 ${MOST_UNITS} 件。批量采购请转人工。`);
  const asBasket = (): BasketLine[] => [...lines.values()].map(({ product: _product, ...line }) => line);

  for (const line of lines.values()) {
    const { product, quantity } = line;
    // Whoever orders two colours of one thing has chosen both.
    const isOneOfSeveral = [...lines.values()].some(
      (other) => other !== line && styleOf(other.product) === styleOf(product),
    );
    const choices = buy && !line.chosen && !isOneOfSeveral ? await openChoices(context, product) : [];
    if (choices[0]) return askVariant(context, asBasket(), product, choices);
    line.chosen ||= buy;
    const stock = product.stock ?? Infinity;
    const name = `「${shortName(titleOf(product))}」`;
    const others =
      stock === 0 && buy ? (await variantsOf(shop, product)).filter((variant) => variant.stock !== 0) : [];
    if (others[0]) {
      line.chosen = false;
      const asking = askVariant(context, asBasket(), product, others);
      return {
        ...asking,
        sentence: `${name}暂时缺货。${asking.sentence}`,
        facts: { soldOut: titleOf(product), ...asking.facts },
      };
    }
    if (stock === 0) notes.push(`${name}暂时缺货${buy ? "，现在买不了" : ""}。`);
    else if (quantity > stock) notes.push(`${name}库存只有 ${stock} 件，已按 ${stock} 件计算。`);
    if (stock === 0 && buy) lines.delete(product.sku);
    else if (stock > 0) line.quantity = Math.min(quantity, stock);
  }
  if (lines.size === 0)
    return remark(notes.join(""), {
      skus: basket.map(({ sku }) => sku),
      happened: { type: "looked-at", sku: basket.at(-1)?.sku ?? "" },
    });
  return showQuote(context, [...lines.values()], { ...asking, basket: asBasket(), buy }, notes);
}

export const quoteTool = shopTool({
  name: "quote",
  description:
    "算优惠后的到手总价和凑单差额，并显示带购买按钮的卡片；多件的总价不要自己算。不填 skus 则列出今天的优惠活动。",
  input: z.object({
    skus: z.array(z.string().min(1).max(500)).max(200).optional().describe("商品编码，多件写成 A01×2"),
    buy: z.boolean().optional().describe("顾客已决定要买"),
  }),
  toolset: "products",
  needs: ["products"],
  status: "正在计算优惠…",
  async run(input, context) {
    const { basket = await basketOf(context, input.skus ?? []), ...rest } = input as Partial<Quoting>;
    return basket[0] ? quote(context, { ...rest, basket }) : showPromotions(context);
  },
});
