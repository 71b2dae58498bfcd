import type { ProductCard } from "@/lib/protocol/parts";
import { formatYuan } from "@/lib/shop/money";
import { payableOf } from "@/lib/shop/promotions/pricing";
import type { CaseTurn } from "../case-schema";
import { toCents } from "./amounts";
import type { Reply } from "./read-reply";
import type { ShopFacts } from "./shop-facts";

const TOP = 3;

/** A card's title and its chosen variant. */
export function cardText({ sku, title, variants }: ProductCard, { products }: ShopFacts): string {
  const label =
    variants?.find((variant) => variant.sku === sku)?.label ??
    products.find((product) => product.sku === sku)?.variant;
  return label ? `${title} ${label}` : title;
}

/** What is wrong with a reply's cards by their text and price. Near misses count like any other. */
export function* checkCards(turn: CaseTurn, { mainCards }: Reply, facts: ShopFacts): Generator<string> {
  const { top, all, none, has = [], max } = turn;
  const texts = mainCards.map((card) => cardText(card, facts));
  const fits =
    (pattern: string) =>
    (text: string): boolean =>
      new RegExp(pattern, "i").test(text);
  if (top && !texts.slice(0, TOP).some(fits(top))) yield `前三张卡片里没有：${top}`;
  if (all && !texts[0]) yield `没有商品卡片，应有：${all}`;
  for (const pattern of has) if (!texts.some(fits(pattern))) yield `卡片里没有：${pattern}`;
  for (const card of mainCards) {
    const text = cardText(card, facts);
    if (all && !fits(all)(text)) yield `「${text}」不符合：${all}`;
    if (none && fits(none)(text)) yield `不该出现「${text}」`;
    if (max && payableOf(card) > toCents(max))
      yield `「${text}」${formatYuan(payableOf(card))}，超过 ${max} 元`;
  }
}
