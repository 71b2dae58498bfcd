import type { OwnRequestKind } from "@/db/schema/shop/records";

const phone = { label: "联系电话", type: "tel", required: true } as const;

/** Kinds that an owner can add with one click, and then change. */
export const READY_KINDS: Omit<OwnRequestKind, "demo">[] = [
  {
    name: "预约安装",
    occasion: "顾客要约师傅上门安装，或问师傅什么时候来",
    examples: [
      "我要预约安装",
      "帮我约个师傅上门装",
      "货到了什么时候来装",
      "安排人过来装一下",
      "约一下安装时间",
      "师傅哪天能来",
      "明天下午来装可以吗",
      "自己不会装能派人来吗",
    ],
    fields: [
      { label: "期望上门日期", type: "date", required: true },
      { label: "时间段", type: "select", required: true, options: ["上午", "下午", "都可以"] },
      phone,
      { label: "补充说明", type: "textarea", required: false },
    ],
    states: ["paid", "shipped", "delivered", "completed"],
    byItem: true,
    once: false,
    photos: null,
    terms: "上门时间以店家或师傅与您确认的为准。",
  },
  {
    name: "报修",
    occasion: "买到的商品出了故障，顾客要维修",
    examples: [
      "我要报修",
      "申请维修",
      "帮我报个修",
      "坏了帮我修一下",
      "找个师傅来修",
      "出故障了派人来看看",
      "想寄回去修",
      "还在保修期给我修修",
    ],
    fields: [{ label: "故障描述", type: "textarea", required: true }, phone],
    states: ["delivered", "completed"],
    byItem: true,
    once: false,
    photos: "optional",
    terms: "是否在保修范围内、是否收费，以店家检测后的答复为准。",
  },
  {
    name: "好评返现",
    occasion: "顾客说已经评价或晒单，要领取返现",
    examples: [
      "好评返现",
      "已经评价了怎么领返现",
      "晒图了红包怎么领",
      "给了五星来领钱",
      "评价完了返现给我",
      "卡片上说晒单有红包",
    ],
    fields: [{ label: "收款账号", type: "text", required: true }],
    states: ["delivered", "completed"],
    byItem: false,
    once: true,
    photos: "required",
    terms: "请上传评价的截图。是否返现、返多少，以店家审核为准。",
  },
];
