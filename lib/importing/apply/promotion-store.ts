import type { Promotion } from "@/db/schema/shop/records";
import { listPromotions, savePromotions } from "@/db/shop/promotions";
import { isPerk, WHOLE_PRICE } from "@/lib/shop/promotions/best-deal";
import { InputProblem, quoted } from "../problems";
import { scopeChecker } from "./check-scope";
import { overlay } from "./overlay";
import type { Store } from "./types";

/** Below 1折 an owner has far likelier written 0.85 for 8.5. */
const LEAST_RATE = 100;

/** A slip here would be told to shoppers as a price, so whatever makes no sense is refused. */
function checkTerms({ type, thresholdCents, benefit }: Promotion, warn: (message: string) => void): void {
  const refuse = (column: string, message: string): never => {
    throw new InputProblem(message, 0, column);
  };
  if (type === "gift" || type === "shipping") {
    if (benefit) warn("赠品和包邮不减商品的价格，「优惠」不起作用。");
  } else if (type === "percent") {
    if (!benefit || benefit < LEAST_RATE || benefit >= WHOLE_PRICE)
      refuse("优惠", "折扣请填 1 到 10 之间的数，如八五折填 8.5。");
  } else if (!benefit) refuse("优惠", "请填减多少元。");
  else if (type === "every" && !thresholdCents) refuse("门槛", "每满减需要门槛，如每满 300 元填 300。");
  else if (thresholdCents && benefit > thresholdCents)
    refuse("优惠", "减的钱比门槛还多，请检查两列是否填反了。");
}

export const promotionStore: Store<"promotions"> = {
  async load({ db, now }, patches) {
    const stored = new Map((await listPromotions(db)).map((promotion) => [promotion.name, promotion]));
    const checkScope = await scopeChecker(
      db,
      patches.flatMap(({ skus = [] }) => skus),
    );
    return ({ benefit, ...patch }, warn) => {
      const before = stored.get(patch.name);
      const isRate = benefit instanceof Object;
      const after = overlay("promotions", before, { ...patch, benefit: isRate ? benefit.rate : benefit });
      if (isRate && after.type !== "percent")
        throw new InputProblem("打折请把「类型」填成“折扣”，需要领券的再填上「券码」。", 0, "优惠");
      if (before && benefit === undefined && (before.type === "percent") !== (after.type === "percent"))
        after.benefit = null;
      checkTerms(after, warn);
      // A promotion outlives its products, so that an export can always be imported again.
      const added = after.skus.filter((sku) => !before?.skus.includes(sku));
      for (const category of checkScope({ skus: added, categories: after.categories }))
        warn(`没有在售商品属于分类${quoted(category)}，这个活动对它暂时不起作用。`);
      if ((after.endsAt ?? Infinity) < (after.startsAt ?? 0))
        throw new InputProblem("「结束」早于「开始」。");
      if ((after.endsAt ?? Infinity) < now()) warn("已经过了结束时间，助手不会提到这个活动。");
      if (!after.stackable && isPerk(after))
        warn("不可叠加的赠品和包邮，只在顾客用不上其他优惠时才算。可以同时享受的话，「可叠加」请填“是”。");
      return { key: after.name, before, after };
    };
  },
  save: savePromotions,
};
