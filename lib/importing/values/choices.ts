import type { Fit, PromotionType } from "@/db/schema/shop/records";
import { InputProblem, quoted } from "../problems";
import { nameKey } from "../table/header-key";
import type { ValueType } from "./types";

/** Each value with its words, separated by spaces; an export writes the first. */
function choice<T>(options: [value: T, words: string][]): ValueType<T> {
  const values = new Map(
    options.flatMap(([value, words]) => words.split(" ").map((word) => [word, value] as const)),
  );
  const labels = new Map(options.map(([value, words]) => [value, words.split(" ")[0] as string]));
  return {
    read(text) {
      const value =
        values.get(text) ?? values.get(nameKey(text.replace(/^-(?=\d)/, "负")).replace(/\.0*$|。$/, ""));
      if (value !== undefined) return value;
      throw new InputProblem(`看不懂${quoted(text)}，请填${[...labels.values()].map(quoted).join("或")}。`);
    },
    write: (value) => labels.get(value) ?? null,
    blank: () => undefined,
  };
}

const YES = "是 1 true yes y √ ✓ ✔";
const NO = "否 0 false no n × ✗ ✘";

export const listing = choice([
  [true, `上架 已上架 上架中 在售 出售中 销售中 售卖中 正常 已发布 启用 active published onsale ${YES}`],
  [
    false,
    `下架 已下架 未上架 待上架 停售 仓库中 草稿 未发布 隐藏 禁用 已删除 draft archived unlisted inactive 负1 ${NO}`,
  ],
]);

export const universal: ValueType<boolean> = {
  ...choice([
    [true, `${YES} 通用`],
    [false, `${NO} 不通用 专用`],
  ]),
  blank: () => false,
};

export const yesOrNo: ValueType<boolean> = {
  ...choice([
    [true, `${YES} 可以 可 可叠加`],
    [false, `${NO} 不可以 不可 不可叠加`],
  ]),
  blank: () => false,
};

export const promotionType = choice<PromotionType>([
  ["threshold", "满减 立减 直减 满额减"],
  ["every", "每满减 每满"],
  ["percent", "折扣 打折 满折 折扣券"],
  ["coupon", "优惠券 券 优惠卷 代金券 满减券"],
  ["gift", "赠品 满赠 买赠"],
  ["shipping", "包邮 免邮 免运费 满包邮"],
]);

export const verdict = choice<Fit["verdict"]>([
  ["fits", `适配 适用 兼容 支持 可用 完全适配 fits ${YES}`],
  ["conditional", "有条件 有条件适配 部分适配 部分兼容 需转接 conditional"],
  ["no", `不适配 不适用 不兼容 不支持 不可用 ${NO}`],
]);
