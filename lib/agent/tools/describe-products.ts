import type { FitVerdict, ProductCard } from "@/lib/protocol/parts";
import { formatYuan } from "@/lib/shop/money";
import type { ConversationState } from "../types";

export const VERDICT_WORDS: Record<FitVerdict, string> = {
  fits: "适配",
  conditional: "有条件适配",
  no: "不适配",
  unknown: "适配情况未知",
};

const stockWord = (inStock: boolean): string => (inStock ? "有货" : "缺货");

/** A card as a model reads it: prices already in yuan, and no link or picture to copy wrongly. */
export function productFacts({
  sku,
  title,
  priceCents,
  listPriceCents,
  inStock,
  fit,
  reason,
  variants,
}: ProductCard): Record<string, unknown> {
  return {
    sku,
    title,
    price: formatYuan(priceCents),
    listPrice: listPriceCents && formatYuan(listPriceCents),
    stock: stockWord(inStock),
    fit: fit && `${fit.device}：${VERDICT_WORDS[fit.verdict]}${fit.note && `（${fit.note}）`}`,
    highlight: reason,
    variants: variants
      ?.slice(0, 8)
      .map((it) => `${it.label} ${formatYuan(it.priceCents)} ${stockWord(it.inStock)}`),
  };
}

/** 「title」¥299（原价 ¥349），有货 */
export function productPhrase({
  sku,
  title,
  priceCents,
  listPriceCents,
  inStock,
  variants,
}: ProductCard): string {
  const name = [title, variants?.find((variant) => variant.sku === sku)?.label].filter(Boolean).join(" ");
  const sale = listPriceCents ? `（原价 ${formatYuan(listPriceCents)}）` : "";
  return `「${name}」${formatYuan(priceCents)}${sale}，${inStock ? "有货" : "暂时缺货"}`;
}

/** A name as it follows a Chinese word: with a space before Latin letters only. */
export const spaced = (name: string): string => (/^\w/.test(name) ? ` ${name}` : name);

export function fitPhrase({ device, verdict, note }: NonNullable<ProductCard["fit"]>): string {
  if (verdict === "unknown") return `还没有与${spaced(device)} 的适配资料，不能确定能否使用`;
  const why = note.replace(/[。.]$/, "");
  if (verdict === "conditional") return `有条件适配${spaced(device)}${why && `：${why}`}`;
  return `${VERDICT_WORDS[verdict]}${spaced(device)}${why && `（${why}）`}`;
}

export function budgetPhrase({
  minPriceCents: min,
  maxPriceCents: max,
}: ConversationState["budget"] = {}): string | undefined {
  if (min && max) return `${formatYuan(min)} 到 ${formatYuan(max)}`;
  if (max) return `${formatYuan(max)} 以内`;
  return min ? `${formatYuan(min)} 以上` : undefined;
}
