import type { Cell } from "../table/types";
import { centsIn, countIn } from "../values/numbers";
import { stateIn } from "../values/order-state";
import type { Layout, LayoutContext, NativeRow, Translation } from "./types";

interface Marketplace {
  name: string;
  signature: string[];
  /** Each row has its own status and payment, rather than repeating the order's. */
  subOrders?: boolean;
}

// Buyers' account names are not taken as 顾客编号: one could equal a customer's id on the shop's own site.
/** Each native column's names on the marketplaces, the preferred one first. */
const COLUMNS: Record<string, string> = {
  订单号: "主订单编号 订单编号 订单号",
  订单状态: "订单状态 订单商品状态",
  下单时间: "订单创建时间 下单时间 订单提交时间 订单成交时间",
  收货人: "收货人姓名 客户姓名 收件人 收货人/提货人 收货人",
  手机号: "联系手机 收件人手机号 收货人手机号/提货人手机号 手机 联系电话 买家手机号",
  收货地址: "修改后的收货地址 收货地址 客户地址 详细地址 详细收货地址/提货地址",
  商品编码: "商家编码-规格维度 商家编码-商品维度 规格编码 商家编码 商品编码 商家SKUID 货号 商品ID",
  商品名称: "商品标题 宝贝标题 商品名称 选购商品 全部商品名称 商品",
  数量: "购买数量 宝贝总数量 订购数量 商品数量",
  单价: "商品价格 京东价 商品单价",
  实付金额:
    "买家实际支付金额 买家实付金额 用户实付金额 订单实付金额 商品实际成交金额 订单应付金额 应付金额 订单金额",
  物流公司: "物流公司 快递公司 商品发货物流公司",
  物流单号: "物流单号 快递单号 商品发货物流单号",
  发货时间: "发货时间 订单出库时间 商品发货时间",
  签收时间: "确认收货时间 订单完成时间 交易成功时间",
  售后状态: "售后状态 退款状态 订单退款状态 商品退款状态",
};

const MARKETPLACES: Marketplace[] = [
  { name: "淘宝订单", signature: ["订单编号", "订单状态", "宝贝标题|买家实际支付金额"] },
  { name: "淘宝子订单", signature: ["主订单编号", "商品标题", "订单状态"], subOrders: true },
  { name: "京东订单", signature: ["订单号", "订购数量", "京东价"] },
  { name: "拼多多订单", signature: ["订单号", "商品", "用户实付金额|商家实收金额"] },
  { name: "抖店订单", signature: ["主订单编号", "选购商品"], subOrders: true },
  { name: "有赞订单", signature: ["订单号", "全部商品名称"] },
  { name: "有赞订单商品", signature: ["订单号", "订单商品状态"], subOrders: true },
];

const NO_AFTER_SALES = /^(没有申请退款|无售后或售后取消|无售后|无退款|未退款|无)$/;
const ITEM_CELLS = ["商品名称", "商品编码", "数量", "单价", "规格"];

/** Some rows hold several items, with `;` between the values of each item column. */
function splitItems(row: NativeRow, count: number): NativeRow[] {
  const parts = (cell: Cell) => (cell ?? "").split(/[;；]/).map((part) => part.trim());
  if (count < 2 || parts(row.cells.商品名称).length !== count) return [row];
  const payments = parts(row.cells.实付金额);
  return Array.from({ length: count }, (_, at) => {
    const cells: NativeRow["cells"] = { ...row.cells, 实付金额: payments[at] ?? "" };
    for (const name of ITEM_CELLS)
      if (parts(cells[name]).length === count) cells[name] = parts(cells[name])[at];
    return { number: row.number, cells };
  });
}

function translate({ subOrders }: Marketplace, { table, pick, warn }: LayoutContext): Translation {
  const readers = Object.entries(COLUMNS).map(
    ([target, names]) => [target, pick(target, ...names.split(" "))] as const,
  );
  const regions = ["收货人省份 省", "收货人城市 市", "收货人地区 区", "街道"].map((names) =>
    pick("收货地址", ...names.split(" ")),
  );
  const variant = pick("商品名称", "商品规格", "商品属性");
  const lineTotal = pick("单价", "商品总价");
  const parcel = pick("物流单号", "快递信息");
  const subOrderNos = pick(null, "子订单编号");
  const kinds = pick(null, "商品种类数", "宝贝种类");

  const rows = table.rows.flatMap((row) => {
    const cells: NativeRow["cells"] = Object.fromEntries(
      readers.map(([target, read]) => [target, read(row)]),
    );
    cells.规格 = variant(row);
    const state = stateIn(cells.订单状态 ?? "");
    if (state === "unpaid") cells.实付金额 &&= "";
    // A closed order has a "completed" time too.
    if (state !== "completed" && state !== "delivered") cells.签收时间 &&= "";
    if (NO_AFTER_SALES.test(cells.售后状态 ?? "")) cells.售后状态 = "";
    cells.物流单号 &&= cells.物流单号.replace(/^No[:：]\s*/i, "");
    const [, trackingNo, carrier] = /^([A-Za-z\d]{6,})-([^,，;；]+)/.exec(parcel(row) ?? "") ?? [];
    if (trackingNo) Object.assign(cells, { 物流单号: trackingNo, 物流公司: carrier });
    else if (parcel(row)) warn("看不懂「快递信息」，物流单号没有导入。", row.number);
    const address = cells.收货地址;
    if (address)
      cells.收货地址 =
        [...new Set(regions.map((read) => read(row)))]
          .filter((part) => part && !address.includes(part))
          .join("") + address;
    const unitCents = centsIn(lineTotal(row) ?? "") / countIn(cells.数量 ?? "");
    if (!cells.单价 && Number.isInteger(unitCents)) cells.单价 = `${unitCents / 100}元`;
    if (cells.数量 === undefined) warn("文件里没有每件商品的数量，按 1 件导入。");
    const items = splitItems(
      { number: row.number, cells },
      Number(kinds(row)) || (subOrderNos(row) ?? "").split(/[;；]/).length,
    );
    if (Number(kinds(row)) > items.length)
      warn("文件把几种商品写在一格里，按一条商品导入，数量是总件数。", row.number);
    for (const { cells: item } of items) if (item.商品名称 && item.规格) item.商品名称 += `（${item.规格}）`;
    return items;
  });
  return { rows, subOrders };
}

export const marketplaceOrders: Layout[] = MARKETPLACES.map((marketplace) => ({
  name: marketplace.name,
  kind: "orders",
  signature: marketplace.signature,
  translate: (context) => translate(marketplace, context),
}));
