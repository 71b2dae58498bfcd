import type { Product } from "@/db/schema/shop/records";
import { normalize } from "@/db/shop/search/normalize";
import type { FitVerdict, ProductCard } from "@/lib/protocol/parts";
import { clip } from "@/lib/protocol/text";
import { answersIn, passagesOf } from "@/lib/shop/catalog/passages";
import { formatYuan } from "@/lib/shop/money";
import { payableOf } from "@/lib/shop/promotions/pricing";
import type { Shop } from "@/lib/shop/shop";

export const VERDICT_WORDS: Record<FitVerdict, string> = {
  fits: "适配",
  conditional: "有条件适配",
  no: "不适配",
  unknown: "适配情况未知",
};

const LONGEST_NAME = 32;
const MOST_BEARING = 6;

const stockWord = (inStock: boolean): string => (inStock ? "有货" : "缺货");

/** A card as a model reads it: prices already in yuan, and no link or picture to copy wrongly. */
export function productFacts({
  sku,
  title,
  priceCents,
  listPriceCents,
  finalPriceCents,
  promotions,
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
    finalPrice:
      finalPriceCents === undefined
        ? undefined
        : `到手 ${formatYuan(finalPriceCents)}（${promotions?.join("、")}）`,
    stock: stockWord(inStock),
    fit: fit && `${fit.device}：${VERDICT_WORDS[fit.verdict]}${fit.note && `（${fit.note}）`}`,
    highlight: reason,
    variants: variants
      ?.slice(0, 8)
      .map(
        (it) =>
          `${it.label} ${formatYuan(it.priceCents)}${it.promotions ? ` 到手 ${formatYuan(payableOf(it))}` : ""} ${stockWord(it.inStock)} [${it.sku}]`,
      ),
  };
}

/**
 * As much of a product's record as fits in `chars`: what bears on the question, then the short attributes, then the
 * prose. `more` names the parts that were cut.
 */
export function recordFacts(
  { db }: Shop,
  product: Product | null | undefined,
  { question = "", chars, proseOnly }: { question?: string; chars: number; proseOnly?: boolean },
): { record?: Record<string, string>; more?: string[] } {
  if (!product) return {};
  const bearing = answersIn(db.segmenter, product, normalize(question)).slice(0, MOST_BEARING);
  const record = new Map<string, string>();
  const more = new Set<string>();
  let room = chars;
  for (const { heading, text, whole } of [...bearing, ...passagesOf(product)]) {
    const name = heading || "描述";
    if (record.get(name)?.includes(text) || (proseOnly && whole)) continue;
    if (room > 0) record.set(name, (record.get(name) ?? "") + clip(text, Math.max(room, 100)));
    else more.add(name.split(" · ")[0] ?? name);
    room -= name.length + text.length;
  }
  return {
    record: record.size > 0 ? Object.fromEntries(record) : undefined,
    more: more.size > 0 ? [...more] : undefined,
  };
}

/** A title short enough for a sentence; the card has the rest. */
export const shortName = (title: string): string =>
  title.length <= LONGEST_NAME ? title : clip(title.replace(/【[^】]*[%补期][^】]*】/g, ""), LONGEST_NAME);

/** 「title」¥299（原价 ¥349），有货 */
export function productPhrase({
  sku,
  title,
  priceCents,
  listPriceCents,
  finalPriceCents,
  inStock,
  variants,
}: ProductCard): string {
  const label = variants?.find((variant) => variant.sku === sku)?.label ?? "";
  const name = [shortName(title), !title.includes(label.split(" ")[0] ?? "") && label]
    .filter(Boolean)
    .join(" ");
  const sale = listPriceCents ? `（原价 ${formatYuan(listPriceCents)}）` : "";
  const final = finalPriceCents === undefined ? "" : `，到手 ${formatYuan(finalPriceCents)}`;
  return `「${name}」${formatYuan(priceCents)}${sale}${final}，${inStock ? "有货" : "暂时缺货"}`;
}

/** A name as it follows a Chinese word: with a space before Latin letters only. */
export const spaced = (name: string): string => (/^\w/.test(name) ? ` ${name}` : name);

export function fitPhrase({ device, verdict, note }: NonNullable<ProductCard["fit"]>): string {
  if (verdict === "unknown") return `还没有与${spaced(device)} 的适配资料，不能确定能否使用`;
  const why = note.replace(/[。.]$/, "");
  if (verdict === "conditional") return `有条件适配${spaced(device)}${why && `：${why}`}`;
  return `${VERDICT_WORDS[verdict]}${spaced(device)}${why && `（${why}）`}`;
}
