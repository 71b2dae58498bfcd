import type { Promotion } from "@/db/schema/shop/records";
import { findProducts } from "@/db/shop/products";
import { formatTime } from "@/lib/config/time-zone";
import type { Deal } from "@/lib/protocol/parts";
import { clip } from "@/lib/protocol/text";
import { formatYuan } from "../money";
import type { Shop } from "../shop";

const NAMED_PRODUCTS = 3;

/** What a promotion gives, from its figures and not from its name: 满300元减30元. */
export function ruleOf({ type, thresholdCents, benefit }: Promotion): string {
  const least = thresholdCents ? `满${thresholdCents / 100}元` : "";
  const amount = (benefit ?? 0) / 100;
  return {
    threshold: `${least || "立"}减${amount}元`,
    every: `每${least}减${amount}元`,
    percent: `${least}打${amount}折`,
    coupon: `${least}用优惠券减${amount}元`,
    gift: `${least}送赠品`,
    shipping: `${least}包邮`,
  }[type];
}

/** A promotion in one line, with every condition that a shopper must know. */
export async function describePromotion({ db, settings }: Shop, promotion: Promotion): Promise<string> {
  const { name, skus, categories, endsAt, stackable, code, note } = promotion;
  const titles = (await findProducts(db, skus.slice(0, NAMED_PRODUCTS))).map(({ title }) => clip(title, 28));
  const goods = [...categories, ...new Set(titles)].join("、") || "指定商品";
  const scope = skus[0] || categories[0] ? `限${goods}${skus[NAMED_PRODUCTS] ? "等" : ""}` : "全店可用";
  const terms = [
    !name.replaceAll("元", "").includes(ruleOf(promotion).replaceAll("元", "")) && ruleOf(promotion),
    scope,
    code && `券码 ${code}`,
    note?.replace(/。$/, ""),
    stackable ? "可叠加" : "不与其他优惠同享",
    endsAt !== null && `${formatTime(endsAt, settings.timeZone, "M月D日 HH:mm")} 结束`,
  ];
  return `${name}：${terms.filter(Boolean).join("，")}`;
}

/** Each saving and perk of a deal: 「甲」减 ¥30（券码 A1）. */
export function savingsIn({ discounts, perks }: Deal): string[] {
  const aside = (...notes: (string | undefined)[]): string =>
    notes.some(Boolean) ? `（${notes.filter(Boolean).join("，")}）` : "";
  return [
    ...discounts.map(
      ({ name, cents, code }) => `「${name}」减 ${formatYuan(cents)}${aside(code && `券码 ${code}`)}`,
    ),
    ...perks.map(({ name, note, code }) => `享「${name}」${aside(note, code && `券码 ${code}`)}`),
  ];
}
