import type { OrderRequest } from "@/db/chat/requests";
import type { RequestRules } from "@/db/schema/chat/records";
import type { OwnFieldType, OwnRequestKind } from "@/db/schema/shop/records";
import { listRequestKinds } from "@/db/shop/request-kinds";
import type { BuiltInRequest, FormField, OrderState, RequestKind } from "@/lib/protocol/parts";
import { ORDER_STATUS } from "../orders/states";
import type { Shop } from "../shop";

const choice = (name: string, label: string, options: string[]): FormField => ({
  name,
  label,
  type: "select",
  required: true,
  options,
});
const line = (name: string, label: string, maxLength: number, more: Partial<FormField> = {}): FormField => ({
  name,
  label,
  type: "text",
  required: true,
  maxLength,
  ...more,
});
const note = line("note", "补充说明", 200, { type: "textarea", required: false });

const RECEIVED: OrderState[] = ["delivered", "completed"];
const PAID: OrderState[] = ["paid", "shipped", ...RECEIVED];

export const BUILT_IN_REQUESTS: Record<BuiltInRequest, RequestRules> = {
  cancel: {
    title: "取消订单",
    states: ["unpaid", "paid"],
    otherwise: "不能申请取消。取消只适用于还没发货的订单，已发货的可以在签收后申请退货。",
    fields: [choice("reason", "取消原因", ["不想要了", "拍错了", "发货太慢", "其他原因"]), note],
    terms: ["店家确认之前，订单仍可能发出。"],
    approved: "店家已同意您的取消申请，会为您办理，结果以订单状态为准。",
    byItem: true,
  },
  address: {
    title: "修改收货地址",
    states: ["unpaid", "paid"],
    otherwise: "不能申请修改地址。只有还没发货的订单可以改，包裹已在路上的请联系快递或人工客服。",
    fields: [
      line("recipient", "收货人", 30),
      line("phone", "手机号", 20, { type: "tel" }),
      line("address", "新的收货地址", 200, { type: "textarea", placeholder: "省、市、区和详细地址" }),
    ],
    terms: ["店家确认之前，订单仍可能按原地址发出。"],
    approved: "店家已同意您的改地址申请，会为您办理，结果以订单信息为准。",
  },
  return: {
    title: "退货退款",
    states: RECEIVED,
    otherwise: "现在不能申请退货。退货要在签收之后申请，还没发货的订单可以申请取消。",
    fields: [choice("reason", "退货原因", ["不想要了", "不合适", "质量问题", "发错货", "其他原因"]), note],
    terms: ["请等店家同意后再寄回商品，退款金额以店家审核为准。"],
    approved: "店家已同意您的退货申请，收到退回的商品后再办理退款。",
    byItem: true,
    photos: "optional",
    returnsGoods: true,
  },
  exchange: {
    title: "换货",
    states: RECEIVED,
    otherwise: "现在不能申请换货。换货要在签收之后申请。",
    fields: [
      choice("reason", "换货原因", ["规格不合适", "质量问题", "发错货", "其他原因"]),
      line("wanted", "想换成", 100, { placeholder: "同款，或想要的颜色、规格" }),
      note,
    ],
    terms: ["请等店家同意后再寄回商品，能否换到以店家的库存为准。"],
    approved: "店家已同意您的换货申请，收到退回的商品后再为您换货。",
    byItem: true,
    photos: "optional",
    returnsGoods: true,
  },
  invoice: {
    title: "开发票",
    states: PAID,
    otherwise: "不能申请发票。发票只适用于已付款且没有退款的订单。",
    fields: [
      line("title", "发票抬头", 100, { placeholder: "个人姓名或单位全称" }),
      line("taxNo", "税号", 24, { required: false, placeholder: "单位抬头必填，个人可不填" }),
      line("email", "接收邮箱", 100, { type: "email" }),
    ],
    terms: ["发票类型和金额以店家开具的为准。"],
    approved: "店家已同意您的开票申请，开好后会发到您填写的邮箱。",
  },
  expedite: {
    title: "催单",
    states: ["paid", "shipped"],
    otherwise: "不需要催单。催单适用于已付款、还没签收的订单。",
    fields: [{ ...note, placeholder: "例如希望哪天之前收到" }],
    terms: ["催单会提醒店家，但不能保证发货或送达的时间。"],
    approved: "店家已收到您的催单，会跟进这笔订单。",
  },
  delivery_problem: {
    title: "物流问题",
    states: ["shipped", ...RECEIVED],
    otherwise: "不能反馈物流问题。它适用于运输中或已签收的订单。",
    fields: [
      choice("problem", "遇到的问题", [
        "物流长时间不更新",
        "显示签收但没收到",
        "包裹破损",
        "少件或错发",
        "其他问题",
      ]),
      note,
    ],
    terms: ["如有破损或少件，请保留包装并拍照。"],
    approved: "店家已受理您反馈的物流问题，会跟进核实。",
    photos: "optional",
  },
  price_protection: {
    title: "价格保护",
    states: PAID,
    otherwise: "不能申请价保。价保只适用于已付款且没有退款的订单。",
    fields: [note],
    terms: ["是否退差价、退多少，以店家审核为准。"],
    approved: "店家已同意您的价保申请，差价由店家另行退还。",
  },
};

/** Ends a term that code could not settle, and that the owner is therefore shown. */
export const TO_BE_CHECKED = "由店家核实。";

export const isBuiltIn = (kind: RequestKind): kind is BuiltInRequest =>
  Object.hasOwn(BUILT_IN_REQUESTS, kind);

/** A field of these types goes by the name under which its format is checked and its value masked. */
const FIELD_NAMES: Partial<Record<OwnFieldType, string>> = {
  tel: "phone",
  email: "email",
  address: "address",
};

function ownRules({ name, fields, states, byItem, once, photos, terms }: OwnRequestKind): RequestRules {
  return {
    title: name,
    states,
    otherwise: `不能申请「${name}」。它适用于${states.map((state) => ORDER_STATUS[state]).join("、")}的订单。`,
    fields: fields.map(({ label, type, required, options }, at) => ({
      name: (fields.findIndex((other) => other.type === type) === at && FIELD_NAMES[type]) || label,
      label,
      type: type === "address" ? "textarea" : type,
      required,
      ...(type === "select"
        ? { options }
        : { maxLength: type === "textarea" || type === "address" ? 200 : 100 }),
    })),
    terms: terms.split("\n").filter(Boolean),
    approved: `店家已同意您的「${name}」申请。`,
    byItem,
    once,
    photos: photos ?? undefined,
  };
}

/** A kind's rules as they stand now. Undefined for one that the shop does not have. */
export async function rulesFor({ db }: Shop, kind: RequestKind): Promise<RequestRules | undefined> {
  if (isBuiltIn(kind)) return BUILT_IN_REQUESTS[kind];
  const own = (await listRequestKinds(db)).find(({ name }) => name === kind);
  return own && ownRules(own);
}

/** The rules under which a request was made. */
export const rulesOf = ({ kind, rules }: OrderRequest): RequestRules =>
  rules ?? BUILT_IN_REQUESTS[kind as BuiltInRequest];

export const ALL_ITEMS = "以上全部";

/** A request's form. With several goods to return, `item` lets a client that knows nothing of quantities say which. */
export function fieldsOf(request: OrderRequest): FormField[] {
  const { fields } = rulesOf(request);
  return request.items[1] ? [choice("item", "商品", [...request.items, ALL_ITEMS]), ...fields] : fields;
}
