import { NATIVE_COLUMNS } from "../records/native-columns";
import { headerKey } from "../table/header-key";
import type { Kind } from "../types";

/** Other names for native columns, the likeliest first. For a required column they make only a proposal. */
const ALIASES: Record<string, string> = {
  商品编码:
    "sku sku编码 商家编码 货号 商品货号 商品编号 产品编码 产品编号 货品编号 货品编码 物料编码 编码 编号 goodssn productsn productcode itemcode code 条码 商品id productid goodsid id",
  商品名称:
    "商品名 产品名称 货品名称 品名 商品标题 宝贝标题 标题 名称 商品 productname goodsname itemname title name",
  价格: "售价 销售价 销售价格 零售价 商品价格 现价 单价 一口价 retailprice shopprice sellingprice price 定价 标价 saleprice",
  库存: "库存数量 库存数 库存量 可售库存 可用库存 实际库存 当前库存 剩余库存 现有库存 总库存 可售数量 商品库存 现货数量 数量 stock inventory stockquantity quantity qty goodsnumber",
  分类: "商品分类 类目 商品类目 类别 品类 category categoryname categories",
  品牌: "品牌名称 商品品牌 牌子 brand brandname make",
  描述: "商品描述 商品详情 详情 简介 介绍 商品简介 description desc brief summary detail goodsdesc content body",
  图片: "主图 商品图片 商品主图 图片链接 图片地址 imageurl image picurl pic thumbnail images gallery",
  链接: "商品链接 网址 商品网址 url link producturl shareurl",
  款式编码: "款号 款式 spu spu编码 stylecode parentsku",
  规格: "商品规格 规格名称 规格型号 variant spec",
  上架状态:
    "是否上架 上架 上下架 上下架状态 是否在售 销售状态 商品状态 状态 isonsale published listed status",
  促销价: "活动价 优惠价 特价 折扣价 促销价格 saleprice promoteprice",
  促销开始: "促销开始时间 活动开始时间 salestartsat",
  促销结束: "促销结束时间 活动结束时间 saleendsat",
  平台商品ID: "platformid 商品id",
  通用: "是否通用 universal",
  订单号: "订单编号 主订单号 单号 orderno ordernumber ordersn orderid id",
  订单状态: "状态 交易状态 orderstatus status state",
  下单时间: "下单日期 订单时间 订单日期 创建时间 订单创建时间 placedat createdat orderdate addtime date",
  顾客编号: "客户编号 会员编号 用户id customerid userid",
  收货人: "收件人 收货人姓名 收件人姓名 客户姓名 姓名 recipient consignee receiver",
  手机号:
    "手机 手机号码 联系电话 电话 联系手机 电话号码 联系方式 收货人手机 收件人手机 收货人手机号 收件人手机号 客户电话 收货人电话 收件人电话 phone mobile tel",
  收货地址: "地址 收件地址 详细地址 address shippingaddress",
  数量: "购买数量 商品数量 件数 quantity qty",
  单价: "商品单价 价格 unitprice price",
  实付金额: "实付 实付款 支付金额 订单金额 总金额 金额 paid actualprice total amount",
  物流公司: "快递公司 快递 承运商 carrier shipchannel",
  物流单号: "快递单号 运单号 trackingno trackingnumber shipsn",
  发货时间: "发货日期 shippedat shiptime",
  预计送达: "预计送达时间 预计到达 expectedat",
  签收时间: "签收日期 收货时间 确认收货时间 deliveredat confirmtime",
  售后状态: "退款状态 售后 aftersales",
  机型: "型号 设备 机型名称 适用机型 device model 名称 name",
  别名: "简称 其他叫法 aliases alias",
  适配: "是否适配 适配结果 兼容性 是否兼容 verdict fit compatible",
  说明: "适配说明 条件 explanation",
  问题: "标题 主题 question title q",
  标题: "问题 主题 名称 title question q",
  内容: "答案 回答 回复 正文 content answer a",
  开始: "开始时间 开始日期 生效时间 生效日期 startsat",
  结束: "结束时间 结束日期 截止时间 截止日期 失效时间 endsat",
  名称: "活动名称 优惠名称 活动 标题 name title",
  类型: "活动类型 优惠类型 优惠方式 type",
  门槛: "门槛金额 使用门槛 满额 threshold",
  优惠: "优惠金额 减免金额 面额 折扣 benefit",
  可叠加: "是否叠加 是否可叠加 叠加 stackable",
  券码: "优惠码 优惠券码 兑换码 couponcode",
  答案: "回答 内容 回复 answer content a",
};

const SCOPE_ALIASES: Record<string, string> = {
  商品编码: "适用商品 适用商品编码 sku 商家编码 货号 商品编号",
  分类: "适用分类 适用类目 商品分类 类目 category",
};

/** Names that as often mean something else: a used item's 状态, the 数量 in a box, a collar's 款式. */
export const isVagueName = (header: string): boolean => /^(状态|status|数量|款式)$/.test(headerKey(header));

/** The native column that each header most likely means. Columns in `taken` are not offered. */
export function guessTargets(kind: Kind, headers: string[], taken: string[] = []): Map<string, string> {
  const keys = headers.map(headerKey);
  const guesses = new Map<string, string>();
  // A promotion's own 编号 or id must not be taken for the products that it is limited to.
  const aliasesOf = (target: string): string | undefined =>
    (kind === "promotions" && SCOPE_ALIASES[target]) || ALIASES[target];
  for (const { header: target } of NATIVE_COLUMNS[kind].filter(({ header }) => !taken.includes(header))) {
    const header = (aliasesOf(target)?.split(" ") ?? [])
      .map((alias) => headers[keys.indexOf(alias)])
      .find((header) => header !== undefined && !guesses.has(header));
    if (header !== undefined) guesses.set(header, target);
  }
  return guesses;
}
