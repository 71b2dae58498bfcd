// Plain questions whose answers become a shop's first policies. A blank answer promises nothing.
import type { Config } from "@/lib/config/schema";
import type { Field, Option } from "./fields";

export type Answers = Record<string, string | number | undefined>;

/** A chosen option's value is the sentence that shoppers will read. */
const choice = (name: string, label: string, options: Record<string, string>): Field => ({
  name,
  label,
  kind: "choice",
  options: [
    ["", "先不回答"],
    ...Object.entries(options).map(([short, sentence]): Option => [sentence, short]),
  ],
});

/** A `shop.` field is that setting itself, so the rule and its wording cannot differ. */
export const QUESTIONS: Field[] = [
  choice("dispatch", "付款后多久发货？", {
    "24 小时内": "现货商品在付款后 24 小时内发货。",
    "48 小时内": "现货商品在付款后 48 小时内发货。",
    "72 小时内": "现货商品在付款后 72 小时内发货。",
    "7 天内": "商品在付款后 7 天内发货。",
  }),
  { name: "carrier", label: "发什么快递？", kind: "text", placeholder: "例如：中通或顺丰" },
  { name: "postage", label: "运费多少元？", kind: "number", unit: "元", hint: "全部包邮就填 0" },
  { name: "freeFrom", label: "满多少元包邮？", kind: "number", unit: "元", hint: "没有这个优惠就留空" },
  {
    name: "shop.returnWindowDays",
    label: "签收后几天内可以退换货？",
    kind: "number",
    unit: "天",
    hint: "网购商品一般不能少于 7 天。留空则不写进政策，申请按 7 天受理",
  },
  choice("returnPostage", "退货运费谁出？", {
    "质量问题店家出，其他顾客出": "因质量问题或发错货退换的，运费由本店承担；其他原因退换的，运费由您承担。",
    都由店家出: "退换货的运费都由本店承担。",
  }),
  {
    name: "shop.returnExcludedCategories",
    label: "哪些分类不支持无理由退货？",
    kind: "lines",
    hint: "一行一个，要和商品的分类名一致；没有就留空",
  },
  choice("refund", "收到退货后多久退款？", {
    "48 小时内": "本店收到退货并确认无误后，48 小时内按原付款方式退款。",
    "3 天内": "本店收到退货并确认无误后，3 天内按原付款方式退款。",
    "7 天内": "本店收到退货并确认无误后，7 天内按原付款方式退款。",
  }),
  {
    name: "shop.priceProtectionDays",
    label: "下单后几天内降价可以补差价？",
    kind: "number",
    unit: "天",
    hint: "不提供价保就填 0；留空则不作承诺",
  },
  choice("invoice", "能开什么发票？", {
    电子普通发票: "可以开电子普通发票，请提供发票抬头；单位抬头还需要税号。",
    普通发票和专用发票: "可以开电子普通发票和增值税专用发票，请提供发票抬头；单位抬头还需要税号。",
    请顾客联系客服: "需要发票的话，请联系人工客服。",
  }),
  {
    name: "warranty",
    label: "保修或质量问题怎么处理？",
    kind: "long",
    placeholder: "例如：签收后一年内，非人为损坏免费维修。",
    hint: "顾客会看到您写的原话",
  },
];

export const isSetting = ({ name }: Field): boolean => name.startsWith("shop.");

function postageOf({ postage, freeFrom }: Answers): string | undefined {
  if (postage === 0 || freeFrom === 0) return "全场包邮。";
  if (freeFrom === undefined) return postage === undefined ? undefined : `每单运费 ${postage} 元。`;
  return `订单满 ${freeFrom} 元包邮${postage === undefined ? "" : `，不满 ${freeFrom} 元收运费 ${postage} 元`}。`;
}

function priceProtectionOf(days: number | undefined): string | undefined {
  if (days === 0) return "本店不提供价保，下单后降价不退差价。";
  return days === undefined
    ? undefined
    : `下单次日起 ${days} 天内，同一商品在本店降价的，可以申请价保、退还差价。`;
}

/** Answers by question. The questions are worded as the demo's are, so that they replace its answers. */
export function policiesFrom(answers: Answers, shop: Config["shop"]): Map<string, string | undefined> {
  const excluded = shop.returnExcludedCategories.join("、");
  const intact = shop.returnWindowDays && `签收次日起 ${shop.returnWindowDays} 天内，商品完好的`;
  const returns = [intact && `${intact}可以申请无理由退货。`, excluded && `${excluded}不支持无理由退货。`];
  const texts = {
    "下单后多久发货？": answers.dispatch,
    "发什么快递？几天能到？": answers.carrier && `本店发${answers.carrier}，送达时间以物流信息为准。`,
    "运费怎么算？包邮吗？": postageOf(answers),
    "支持七天无理由退货吗？": returns.join("") || undefined,
    "买错型号或颜色，可以换货吗？": intact && `${intact}可以申请换货${excluded && `（${excluded}除外）`}。`,
    "退货运费谁承担？": answers.returnPostage,
    "退款多久到账？": answers.refund,
    "刚买完就降价了，可以价保吗？": priceProtectionOf(shop.priceProtectionDays),
    "可以开发票吗？": answers.invoice,
    "保修多久？坏了怎么维修？": answers.warranty,
  };
  return new Map(Object.entries(texts).map(([question, text]) => [question, text?.toString()]));
}
