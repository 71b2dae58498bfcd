import type { Device, Fit, Knowledge, Order, OrderItem, Policy, Product } from "@/db/schema/shop/records";
import type { Kind, Patches } from "../types";
import { listing, promotionType, universal, verdict, yesOrNo } from "../values/choices";
import { benefit, money, quantity, salePrice, stock, threshold } from "../values/numbers";
import { orderState } from "../values/order-state";
import {
  code,
  codes,
  line,
  link,
  list,
  phone,
  picture,
  richText,
  serial,
  title,
  wholeText,
} from "../values/texts";
import { endMoment, moment, shippingEvents } from "../values/times";
import type { ValueType } from "../values/types";

export interface NativeColumn {
  header: string;
  field: string;
  type: ValueType<unknown>;
  /** A key is needed in every file; a required column, for records that are new. A scope is part of the key, and may be empty. */
  role?: "key" | "scope" | "required" | "item";
}

const columnsOf =
  <T>() =>
  <Field extends keyof T & string>(
    header: string,
    field: Field,
    type: ValueType<NonNullable<T[Field]>>,
    role?: NativeColumn["role"],
  ): NativeColumn => ({ header, field, type, role });

const product = columnsOf<Product>();
const order = columnsOf<Order & OrderItem>();
const device = columnsOf<Device>();
const fitRow = columnsOf<Fit>();
const policy = columnsOf<Policy>();
const entry = columnsOf<Knowledge>();
const promotion = columnsOf<Patches["promotions"]>();

/** The columns that an export writes, and that every other layout is translated into. */
export const NATIVE_COLUMNS: Record<Kind, NativeColumn[]> = {
  products: [
    product("商品编码", "sku", code, "key"),
    product("商品名称", "title", title, "required"),
    product("价格", "priceCents", money, "required"),
    product("库存", "stock", stock),
    product("分类", "category", line),
    product("品牌", "brand", line),
    product("描述", "description", richText),
    product("图片", "imageUrl", picture),
    product("链接", "url", link),
    product("款式编码", "styleCode", code),
    product("规格", "variant", line),
    product("上架状态", "listed", listing),
    product("促销价", "salePriceCents", salePrice),
    product("促销开始", "saleStartsAt", moment),
    product("促销结束", "saleEndsAt", endMoment),
    product("平台商品ID", "platformId", code),
    product("提供接口", "provides", list),
    product("需要接口", "requires", list),
    product("通用", "universal", universal),
  ],
  orders: [
    order("订单号", "orderNo", serial, "key"),
    order("订单状态", "state", orderState, "required"),
    order("下单时间", "placedAt", moment),
    order("顾客编号", "customerId", code),
    order("收货人", "recipient", line),
    order("手机号", "phone", phone),
    order("收货地址", "address", line),
    order("商品编码", "sku", code, "item"),
    order("商品名称", "title", title, "item"),
    order("数量", "quantity", quantity, "item"),
    order("单价", "priceCents", money, "item"),
    order("实付金额", "paidCents", money),
    order("物流公司", "carrier", line),
    order("物流单号", "trackingNo", serial),
    order("发货时间", "shippedAt", moment),
    order("预计送达", "expectedAt", moment),
    order("签收时间", "deliveredAt", moment),
    order("售后状态", "afterSales", line),
    order("物流轨迹", "events", shippingEvents),
  ],
  devices: [
    device("机型", "name", title, "key"),
    device("品牌", "brand", line),
    device("别名", "aliases", list),
  ],
  fit: [
    fitRow("商品编码", "sku", code, "key"),
    fitRow("机型", "device", line, "key"),
    fitRow("适配", "verdict", verdict, "required"),
    fitRow("说明", "note", line),
  ],
  policies: [policy("问题", "question", title, "key"), policy("答案", "answer", wholeText, "required")],
  knowledge: [
    entry("标题", "title", title, "key"),
    entry("内容", "content", wholeText, "required"),
    entry("商品编码", "skus", codes, "scope"),
    entry("分类", "categories", list, "scope"),
    entry("开始", "startsAt", moment),
    entry("结束", "endsAt", endMoment),
  ],
  promotions: [
    promotion("名称", "name", title, "key"),
    promotion("类型", "type", promotionType, "required"),
    promotion("门槛", "thresholdCents", threshold),
    promotion("优惠", "benefit", benefit),
    promotion("商品编码", "skus", codes),
    promotion("分类", "categories", list),
    promotion("开始", "startsAt", moment),
    promotion("结束", "endsAt", endMoment),
    promotion("可叠加", "stackable", yesOrNo),
    promotion("券码", "code", code),
    promotion("说明", "note", line),
  ],
};

export function isRequired({ role }: NativeColumn): boolean {
  return role === "key" || role === "required";
}

export function requiredHeaders(kind: Kind): string[] {
  return NATIVE_COLUMNS[kind].filter(isRequired).map(({ header }) => header);
}

/** Marks a product attribute whose own name would be taken for a native column. */
export const ATTRIBUTE_PREFIX = "属性:";
