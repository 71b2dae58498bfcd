import { parseNumber } from "@/lib/shop/language/numerals";
import { isAsserted, isSupposed } from "../mood";
import { matchesOf, spanOf } from "../plain-text";
import { NUMBER } from "../read-amounts";
import { nameInCorrection, subjectOf, variantsMeant } from "../read-clause";
import type { Check, Finding, KnownVariant } from "../types";

const FEW = 20;
const STOCK = new RegExp(
  [
    "(?<out>缺货|断货|售罄|售完|卖[完光断]|抢光|下架|停售|(?:没有?|无)(?:现?货|库存)|库存[:为是]*(?:0(?!\\d)|零|不足|无))",
    `(?:库存|现货|[仅只还]剩下?|剩余|最后)[:还有仅只剩余下为约量]*(?<count>${NUMBER})(?:[件个台套只支盒罐饼包袋瓶张条根份双对斤本]|$|(?=\\)))(?!多|以上|颜色|问题|[月小工])`,
    "(?<few>库存:?(?:比较|有点|很|已经)?(?:紧张|不多|告急|有限|较少)|所剩无几|最后几[件个]|[仅只]剩几|快(?:卖完|断货|没货|售罄)|即将售罄)",
    "(?<in>有现?货|现货|有库存|库存[:也很还都是非常]*(?:充足|充裕|足|有)|货源?很?充?足|能直接拍)",
  ].join("|"),
  "g",
);
/** 现货商品48小时内发出 and 有货的 speak of a kind of product, not of this one. */
const A_KIND = /^(?:商品|订单|的(?![哦呢哈呀啦~]|$|[^\p{L}])|情况|提醒|通知|一般|通常)/u;

function holds(
  { out, count, few }: Record<string, string | undefined>,
  variants: KnownVariant[],
  words: string,
): boolean {
  if (out)
    return /部分|有的|个别|有些/.test(words)
      ? variants.some(({ inStock }) => !inStock)
      : variants.every(({ inStock }) => !inStock);
  const available = variants.filter(({ inStock }) => inStock);
  if (few) return available.some(({ stock }) => stock !== null && stock <= FEW);
  if (!count)
    return /都|均/.test(words) && /色|码|规格/.test(words)
      ? available.length === variants.length
      : available.length > 0;
  const counts = available.map(({ stock }) => stock ?? Number.NaN);
  return [...counts, counts.reduce((sum, stock) => sum + stock, 0)].includes(parseNumber(count) ?? -1);
}

export const checkStock: Check = (clause) => {
  let from = 0;
  return matchesOf(clause.text, STOCK).flatMap((match): Finding[] => {
    const span = spanOf(match);
    const claim = match.groups ?? {};
    const words = clause.text.slice(from, span.start);
    from = span.end;
    if (
      (claim.out
        ? isSupposed(clause, span) || /不会|没有$|避免|以免|可能|容易/.test(words)
        : !isAsserted(clause, span)) ||
      A_KIND.test(clause.text.slice(span.end))
    )
      return [];
    if (claim.count && !/库存|现货|剩/.test(match[0] + words)) return [];
    if (claim.count && /预算/.test(clause.thread.sentence + words)) return [];

    const subject = subjectOf(clause, span.start, span.end);
    const candidates = subject.each ? subject.products : [...subject.products, ...subject.others];
    const isTrue = candidates.map((product) => {
      // 钛灰更好看，不过缺货了: the colour may have been named a clause earlier.
      const readings = claim.out ? [words, clause.thread.sentence.split(",").at(-2) ?? words] : [words];
      return readings.some((named) => holds(claim, variantsMeant(product, subject, named), words));
    });
    if (candidates.length === 0 ? claim.out : subject.each ? !isTrue.includes(false) : isTrue.includes(true))
      return [];

    const product = subject.each || candidates.length === 1 ? candidates[isTrue.indexOf(false)] : undefined;
    if (!product || product.variants.length === 0) return [{ kind: "stock", replacement: "" }];
    const variants = variantsMeant(product, subject, words);
    const label =
      variants.length === 1 && product.variants.length > 1
        ? (variants[0]?.labels.join(" ").toUpperCase() ?? "")
        : "";
    const available = variants.filter(({ inStock }) => inStock).length;
    const gone = variants.some(({ listed }) => listed) ? "目前缺货" : "已经下架";
    const state = available === 0 ? gone : available < variants.length ? "目前部分规格有货" : "目前有货";
    return [{ kind: "stock", replacement: nameInCorrection(clause, product) + label + state }];
  });
};
