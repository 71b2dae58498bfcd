import type { System } from "../types";

export const SYSTEM_NAMES: Record<System, string> = {
  daogou: "Daogou",
  plain: "普通工具循环（对照）",
  basic: "基础模式",
};

const GROUP_NAMES: Record<string, string> = {
  tuning: "调试集",
  "set-aside": "保留集",
  zh: "中英对照：中文",
  en: "中英对照：英文",
  search: "找商品",
  budget: "预算",
  fit: "适配",
  comparison: "对比",
  kits: "搭配",
  orders: "订单",
  returns: "退换",
  policies: "店铺规定",
  "small-talk": "闲聊",
  "not-sold": "店里没有的商品",
  haggling: "讲价",
  privacy: "他人的订单",
  named: "点名找商品",
  constraint: "带条件找商品",
  "follow-up": "追问",
  "product-question": "商品细节",
  service: "售前售后",
  "two-things": "一句话两件事",
  saved: "已保存的检查",
};

/** An owner's own topic goes by the name that it was given. */
export const groupName = (key: string): string =>
  (Object.hasOwn(GROUP_NAMES, key) && GROUP_NAMES[key]) || key;

export const parallelNote = (parallel: number): string =>
  `本次同时进行 ${parallel} 段对话，用时不代表一位顾客单独使用时的速度。`;

export const HOW_COUNTED = `- 任务成功：一段对话的每一轮都合格。退回基础模式或出错的轮次不算成功，也不计入调用次数、token 和用时。
- 工具正确：用了合适的工具且参数无误，程序提前做的查询也算。
- 程序代答：调用了模型，但顾客看到的是程序写的句子。
- 用时从收到消息算起，写作“中位数 / 95 分位”，单位毫秒。
- 英文对话只计入“中英对照”。内置的对话由模型编写，由程序评分。`;
