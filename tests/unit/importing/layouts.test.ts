// The files are model-written, in the column layouts of each platform's export.
import { afterEach, beforeEach, expect, test } from "vitest";
import { withImporting } from "../../support/importing";

let shop: ReturnType<typeof withImporting>;
beforeEach(() => {
  shop = withImporting();
});
afterEach(() => shop.close());

test("Shopify variants inherit from their first row, and picture rows add nothing", async () => {
  await shop.load(
    "products",
    `Handle,Title,Body (HTML),Published,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Price,Variant Compare At Price,Image Src,Cost per item
mug,Mug,<p>Holds <b>tea</b> &amp; more</p>,true,Size,Small,,shopify,3,9.5,12,https://cdn.example.com/1.jpg,4
mug,,,,,Large,,,0,14,,,5
mug,,,,,,,,,,,https://cdn.example.com/2.jpg,
pot,Pot,,false,Title,Default Title,P1,shopify,1,30,,,9`,
  );
  expect(await shop.products()).toMatchObject([
    { sku: "P1", listed: false, styleCode: null },
    {
      sku: "mug-Large",
      title: "Mug",
      priceCents: 1400,
      stock: null,
      styleCode: "mug",
      description: "Holds tea & more",
    },
    { sku: "mug-Small", priceCents: 1200, salePriceCents: 950, stock: 3, attributes: { Size: "Small" } },
  ]);
  expect(await shop.exported("products")).not.toContain("Cost");
});

test.each([
  "ID,Type,SKU,Name,Published,In stock?,Regular price,Categories,Parent,Attribute 1 name,Attribute 1 value(s),Upsells,Cross-sells",
  "ID,类型,SKU,名称,已发布,有货？,常规售价,分类,父级,属性 1 名称,属性 1 值,交叉销售,交叉销售",
])("WooCommerce variations are sold, not their parent: %s", async (header) => {
  await shop.load(
    "products",
    `${header}\n2,variation,,衫 - 红,1,0,59,,id:1,颜色,红,,\n1,variable,TEE,衫,1,1,,服装 > 上衣,,颜色,"红, 蓝",,\n3,simple,CAP,帽,-1,1,20,,,,,,`,
  );
  expect(await shop.products()).toMatchObject([
    { sku: "2", title: "衫", variant: "红", styleCode: "TEE", category: "上衣", stock: 0, listed: true },
    { sku: "CAP", listed: false },
  ]);
});

test("淘宝助理's packed variants become products", async () => {
  const lines = [
    "version 1.00",
    "title,price,num,description,skuProps,outer_id,propAlias",
    "宝贝名称,宝贝价格,宝贝数量,宝贝描述,销售属性组合,商家编码,销售属性别名",
    '茶杯,20,5,"<p>白瓷\n</p>",20:2:C-S:1:7;25:3::1:8;,C,1:7:小;1:8:大;',
  ];
  await shop.load("products", lines.join("\n").replaceAll(",", "\t"));
  expect(await shop.products()).toMatchObject([
    { sku: "C-8", variant: "大", priceCents: 2500, stock: 3, description: "白瓷" },
    { sku: "C-S", variant: "小", styleCode: "C" },
  ]);
});

test.each([
  [
    "淘宝订单",
    `订单编号,买家实际支付金额,订单状态,联系电话 ,联系手机,宝贝标题 ,物流单号 \n="1234567890123456789",30,卖家已发货，等待买家确认,,'13800001234,茶,No:77`,
    { orderNo: "1234567890123456789", state: "shipped", phone: "13800001234", trackingNo: "77" },
  ],
  [
    "淘宝子订单",
    '主订单编号,商品标题,购买数量,买家实付金额,退款状态,订单状态\n1,茶,1,10,没有申请退款,"买家已付款,等待卖家发货"\n1,杯,2,10,退款成功,交易关闭',
    { state: "paid", paidCents: 2000, afterSales: "退款成功" },
  ],
  [
    "京东订单",
    "订单号,商品名称,订购数量,京东价,应付金额,订单状态,联系电话\n1,茶,1,10,30,等待出库,1******1234\n1,杯,1,20,30,等待出库,1******1234",
    { paidCents: 3000, phone: "1******1234", items: [{ priceCents: 1000 }, { priceCents: 2000 }] },
  ],
  [
    "拼多多订单",
    "商品,订单号,订单状态,商品总价(元),用户实付金额(元),商品数量(件)\n茶,260101-1,未发货，退款成功,30,28,2",
    { state: "refunded", items: [{ quantity: 2, priceCents: 1500 }] },
  ],
  [
    "抖店订单",
    '主订单编号,子订单编号,选购商品,商品数量,订单应付金额,收件人手机号,订单完成时间,订单状态\n"\t1",2;3,茶;杯,1;2,30,$$abc=$1$$,2026-01-02,已关闭',
    { phone: null, deliveredAt: null, paidCents: 3000, items: [{ title: "茶" }, { quantity: 2 }] },
  ],
  [
    "有赞订单",
    "订单号,订单状态,全部商品名称,收货人省份,详细收货地址/提货地址,分销员,分销员\nE1,交易完成,茶,浙江省,文一路1号,甲,甲",
    { state: "completed", address: "浙江省文一路1号" },
  ],
  [
    "有赞订单商品",
    "订单号,订单商品状态,商品名称,商品规格,商品数量,商品实际成交金额\nE1,已发货,茶,大罐,1,69.20(分销商等级折扣：47.80)",
    { paidCents: 6920, items: [{ title: "茶（大罐）" }] },
  ],
  [
    "Shopify 订单",
    "Name,Financial Status,Fulfillment Status,Total,Lineitem quantity,Lineitem name\n#1,paid,fulfilled,30,1,Tea\n#1,,,,2,Mug",
    { state: "shipped", paidCents: 3000, items: [{ title: "Tea" }, { quantity: 2 }] },
  ],
])("reads %s", async (name, file, order) => {
  expect(await shop.load("orders", file)).toMatchObject({ created: 1, rejected: [], layout: { name } });
  expect(await shop.orders()).toMatchObject([order]);
});

test("unknown headers wait for the owner, whose mapping is then kept", async () => {
  const file = "goods_sn,name,counter_price,retail_price,unit,cost\nA,茶,30,20,罐,9";
  expect((await shop.load("products", file)).outcome).toBe("needs-mapping");
  expect((await shop.load("products", file, { mapping: { cost: "属性" } })).outcome).toBe("refused");
  await shop.load("products", file, { mapping: { counter_price: "价格", unit: "属性" } });
  await shop.load("products", file.replace("30", "35"));
  const [{ priceCents, attributes }] = await shop.products();
  expect({ priceCents, attributes }).toEqual({ priceCents: 3500, attributes: { unit: "罐" } });
});

test("Shopify sizes that share a SKU each keep their stock", async () => {
  await shop.load(
    "products",
    `Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Price
boot,靴,尺码,40,B,shopify,0,99\nboot,,,41,B,shopify,2,99`,
  );
  expect(await shop.products()).toMatchObject([
    { sku: "B-40", stock: 0, styleCode: "boot" },
    { sku: "B-41", stock: 2, variant: "41" },
  ]);
});

test("tracked stock that a Shopify file does not count is never promised", async () => {
  await shop.load("products", "商品编码,商品名称,价格,库存\nA,甲,1,7\nB,乙,1,");
  const { warnings } = await shop.load(
    "products",
    `Handle,Title,Variant SKU,Variant Inventory Tracker,Variant Inventory Policy,Variant Price
a,甲,A,shopify,deny,1\nb,乙,B,shopify,deny,1\nc,丙,C,shopify,deny,1\nd,丁,D,shopify,continue,1\ne,戊,E,,deny,1`,
  );
  expect((await shop.products()).map(({ stock }) => stock)).toEqual([7, 0, 0, null, null]);
  expect(warnings.find(({ message }) => message.includes("多个库存地点")).rows).toEqual([2, 3, 4]);
});

test("WooCommerce variations share their parent's stock, and a product with no price is skipped", async () => {
  const report = await shop.load(
    "products",
    `ID,Type,SKU,Name,Published,Stock,Regular price,Parent
1,variable,H,衫,1,2,,\n2,variation,,衫,1,,9,H\n3,variation,,衫,1,5,9,H\n4,simple,,定制,1,,,\n5,simple,,帽,1,,9,`,
  );
  expect((await shop.products()).map(({ stock }) => stock)).toEqual([2, 5, null]);
  expect(report.warnings.find(({ message }) => message.includes("没有价格")).rows).toEqual([5]);
});

test.each([
  ['[caption id=""a"" width=""300""]<img src=""https://example.com/a.jpg""> 杯口[/caption]手工', "杯口 手工"],
  ['[vc_row][row]白瓷[/row][gallery ids=""1,2""][embed]https://example.com/v[/embed]', "白瓷"],
  ["[新品] [usb-c] 线", "[新品] [usb-c] 线"],
])("WooCommerce's description %s is plain words", async (text, description) => {
  await shop.load("products", `Type,SKU,Name,Regular price,Description\nsimple,A,杯,9,"${text}"`);
  expect(await shop.products()).toMatchObject([{ description }]);
});

test.each([
  ["9:1::1:5;2:7;9:1::1:5;2:8;", ["M", "L"]],
  ["9:1::1:5;2:7;9:1::1:5;2:8;9:1::1:6;2:7;", ["规格 1 / M", "规格 1 / L", "规格 2 / M"]],
])("淘宝助理's variants %s keep the names that the file has", async (packed, variants) => {
  await shop.load(
    "products",
    `宝贝名称,宝贝价格,宝贝数量,商家编码,销售属性组合,销售属性别名\n衣,9,2,Y,${packed},2:7:M;2:8:L;`,
  );
  expect((await shop.products()).map(({ variant }) => variant)).toEqual(variants);
});
