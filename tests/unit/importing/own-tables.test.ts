import { afterEach, beforeEach, expect, test } from "vitest";
import { saveProducts } from "@/db/shop/products";
import { keepMapping } from "@/lib/importing/layouts/mapping";
import { describeExposure } from "@/lib/importing/problems";
import { stateIn } from "@/lib/importing/values/order-state";
import { withImporting } from "../../support/importing";

let shop: ReturnType<typeof withImporting>;
beforeEach(() => {
  shop = withImporting();
});
afterEach(() => shop.close());

const accepting = (file) => shop.load("products", file, { mapping: {} });
const stocks = async () => Object.fromEntries((await shop.products()).map(({ sku, stock }) => [sku, stock]));

test("a recognised header is used beside native ones, unless its name is vague and its values say otherwise", async () => {
  await shop.load("products", "商品编码,商品名称,价格,库存数量,是否上架\nA,杯,39,0,否");
  await shop.load("products", "商品编码,商品名称,价格,数量,状态,款式\nB,衫,39,5,九成新,圆领");
  expect((await shop.products()).map(({ stock, listed, attributes }) => [stock, listed, attributes])).toEqual(
    [
      [0, false, {}],
      [5, true, { 状态: "九成新", 款式: "圆领" }],
    ],
  );
});

test("an order's other headers are all used", async () => {
  await shop.load(
    "orders",
    "订单号,订单状态,下单日期,客户姓名,电话,地址,金额,快递公司,快递单号\n1,已寄出,2026-01-02,张三,13800001234,杭州,536,中通,781",
  );
  expect(await shop.orders()).toMatchObject([
    {
      placedAt: Date.UTC(2026, 0, 1, 16),
      recipient: "张三",
      phone: "13800001234",
      address: "杭州",
      paidCents: 53600,
      carrier: "中通",
      trackingNo: "781",
    },
  ]);
});

test.each([
  ["1,已发货,茶,10\n1,已发货,杯,10\n2,已发货,茶,10\n2,已发货,壶,50", 2000, "已相加"],
  ["1,已发货,茶,10\n1,已发货,杯,10", 1000, "没有相加"],
])(
  "a bare 金额 is added up only where the file shows it to be the item's (%#)",
  async (rows, paidCents, said) => {
    const { warnings } = await shop.load("orders", `订单号,订单状态,商品名称,金额\n${rows}`);
    expect((await shop.orders())[0].paidCents).toBe(paidCents);
    expect(JSON.stringify(warnings)).toContain(said);
  },
);

test.each([
  ["已付款未发货", "paid"],
  ["买家已付款 等待卖家发货", "paid"],
  ["已支付/待发货", "paid"],
  ["已寄出", "shipped"],
  ["已发货未签收", "shipped"],
  ["已签收未评价", "delivered"],
  ["已完结", "completed"],
  ["已付款已退款", "refunded"],
  ["退款/售后", "refunding"],
  ["未签收", undefined],
  ["未完结", undefined],
  ["退款已完成", undefined],
])("the status %s is %s", (status, state) => expect(stateIn(status)).toBe(state));

test("a stock system's columns are withheld, even those that were once let in", async () => {
  const file =
    "商品编码,商品名称,价格,其它价格1,创建人,修改时间,安全库存,产地\nA,杯,39,18,甲,2026-01-02,5,德化";
  const report = await shop.load("products", file);
  expect(describeExposure("products", report)).toEqual([
    "将对所有顾客公开的列：商品编码、商品名称、价格、产地",
    "公开的商品属性：产地",
  ]);
  const mapping = Object.fromEntries(report.layout.columns.map(({ header, target }) => [header, target]));
  await keepMapping(shop.db, "products", { ...mapping, 创建人: "属性" });
  const [product] = await shop.products();
  await shop.db.writeShop((tx) => saveProducts(tx, [{ ...product, attributes: { 创建人: "甲" } }]));
  await shop.load("products", file);
  expect((await shop.products())[0].attributes).toEqual({ 产地: "德化" });
});

test("codes are made from name and variant, the same at each import", async () => {
  const file = "品名,规格,价格\n小种,250g,88\n小种,500g,160\n金骏眉,250g,188";
  expect((await shop.load("products", file)).rejected[0].reason).toContain("按名称和规格生成");
  expect(await accepting(file)).toMatchObject({ created: 3 });
  expect(await accepting("价格,商品名称,规格\n188,金骏眉,250g\n150,小种,500g")).toMatchObject({
    created: 0,
    updated: 1,
  });
  const styles = (await shop.products())
    .filter(({ title }) => title === "小种")
    .map(({ styleCode }) => styleCode);
  expect(styles).toEqual([expect.any(String), styles[0]]);
  expect((await accepting("商品编码,商品名称,价格\nA,茶,1\n,杯,1")).rejected).toMatchObject([{ row: 3 }]);
});

test("sizes under one code are variants, which later files reach one by one", async () => {
  await accepting("货号,品名,颜色,尺码,售价,库存\nT,T恤,白,M,59,10\nT,T恤,白,L,59,3\nK,裤,蓝,30,129,4");
  expect(await shop.products()).toMatchObject([
    { sku: "K", styleCode: null },
    { styleCode: "T", variant: "白 / L", attributes: { 颜色: "白", 尺码: "L" } },
    { styleCode: "T", variant: "白 / M" },
  ]);
  await accepting("货号,品名,尺码,颜色,售价,库存\nT,T恤,L,白,59,0\nK,裤,30,蓝,129,5\nK,裤,31,蓝,129,6");
  expect(await stocks()).toEqual({ K: 5, "K-31-蓝": 6, "T-L-白": 0, "T-M-白": 10 });
  expect(await shop.load("products", await shop.exported("products"))).toMatchObject({
    created: 0,
    updated: 0,
  });
});

test("a size that comes alone never overwrites another size", async () => {
  const head = "商品编码,商品名称,价格,规格,库存";
  await shop.load("products", `${head}\nT,T恤,59,M,1\nT,T恤,59,L,2\nK,裤,99,30,3`);
  await shop.load("products", `${head}\nK,裤,99,30,3\nK,裤,99,31,4`);
  await shop.load("products", `${head}\nT,T恤,59,XL,5\nK,裤,99,32,6`);
  expect(await stocks()).toEqual({ K: 3, "K-31": 4, "K-32": 6, "T-L": 2, "T-M": 1, "T-XL": 5 });
});

test("two products under one code are still refused", async () => {
  const { rejected } = await shop.load("products", "商品编码,商品名称,价格,规格\nA,茶,1,大\nA,壶,1,小");
  expect(rejected).toMatchObject([{ row: 3, reason: expect.stringContaining("重复") }]);
});
