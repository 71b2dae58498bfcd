import { randomBytes } from "node:crypto";
import { afterEach, beforeEach, expect, test } from "vitest";
import { decodeText } from "@/lib/importing/files/decode-text";
import { isPrivateColumn } from "@/lib/importing/table/private-columns";
import { withImporting, workbook } from "../../support/importing";

let shop: ReturnType<typeof withImporting>;
beforeEach(() => {
  shop = withImporting();
});
afterEach(() => shop.close());

const HEAD = "商品编码,商品名称,价格,库存\n";
const CLEAN = `${HEAD}007,绿茶,1299,5\n`;
const utf16 = (text) => Buffer.from(text, "utf16le");

test.each([
  ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["CR and semicolons", CLEAN.replaceAll("\n", "\r").replaceAll(",", ";")],
  ["UTF-16 with tabs", utf16(`\uFEFF${CLEAN.replaceAll(",", "\t")}`)],
  ["big-endian UTF-16 with no mark", utf16(CLEAN).swap16()],
  [
    "GB18030",
    Buffer.from(
      "c9ccc6b7b1e0c2eb2cc9ccc6b7c3fbb3c62cbcdbb8f12cbfe2b4e60a3030372cc2ccb2e82c313239392c35",
      "hex",
    ),
  ],
  ["a sep= line", `sep=|\n${CLEAN.replaceAll(",", "|")}`],
  ["a title, gaps and totals", `十二月商品表\n\n${HEAD},,,\n007,绿茶,1299,5\n合计,,1299,5\n`],
  [
    "units, spaces and a repeated header",
    '商品編碼* , 商品名称,价格（元）,库存(件),价格\n="007",\t绿茶,"¥1,299.00",５件,-\n',
  ],
  ["a code fence", `\`\`\`csv\n${CLEAN}\`\`\``],
  ["prices in fen", "商品编码,商品名称,价格(分),库存\n'007,绿茶,129900,5"],
  ["JSON", JSON.stringify({ data: [{ 商品编码: "007", 商品名称: "绿茶", 价格: 1299, 库存: 5 }] })],
  [
    "XLSX",
    workbook(
      [
        ["商品编码", "商品名称", "价格", "库存"],
        ["007", "绿茶", 1299.0000000000002, 5],
      ],
      3,
    ),
  ],
])("reads a file with %s", async (_, content) => {
  expect(await shop.load("products", content)).toMatchObject({ created: 1, rejected: [] });
  expect(await shop.products()).toMatchObject([{ sku: "007", title: "绿茶", priceCents: 129900, stock: 5 }]);
});

test.each([
  [`标题\n\n${HEAD}A,"两\n行",1,1\nB,茶,面议,1`, 5, "「价格」列：“面议”"],
  [`${HEAD}A,茶,1,299,\nB,茶,1,1`, 2, "有 5 列"],
  [`${HEAD}A,茶,1.299,1`, 2, "千位分隔"],
  [`${HEAD}A,茶,100-200,1`, 2, "不是一个金额"],
  [`${HEAD}1.23E+18,茶,1,1`, 2, "科学计数法"],
  [`${HEAD}A,茶,1,1\nA,茶,2,1`, 3, "与第 2 行重复"],
  [`${HEAD}A,茶,1,1\nB,"茶,2,1`, 3, "引号"],
  ["商品编码,库存\nA,1", 2, "必须有「商品名称」和「价格」"],
  ["订单号,订单状态,商品编码,收货人\n1,已发货,A,张三", 1, "看起来是订单"],
  [
    workbook(
      [
        ["商品编码", "商品名称", "价格", "库存"],
        ["A", "茶", 1, '< t="e"><v>#N/A</v>'],
      ],
      4,
    ),
    5,
    "#N/A",
  ],
  [
    workbook([
      ["商品编码", "商品名称", "价格"],
      ["<><v>1234567890123460000</v>", "茶", 1],
    ]),
    2,
    "科学计数法",
  ],
  [`${HEAD}${"a,b,1,1\n".repeat(500_100)}`, 0, "500,000 行"],
  ["", 0, "空的"],
])("names the row and cause of a fault, and writes nothing (%#)", async (content, row, cause) => {
  const report = await shop.load("products", content);
  expect(report).toMatchObject({ created: 0, rejected: [{ row, reason: expect.stringContaining(cause) }] });
  expect(await shop.products()).toEqual([]);
});

test("refuses a workbook that declares too much, before unpacking it", async () => {
  const bytes = Buffer.from(workbook([[randomBytes(600_000).toString("hex")]]));
  bytes.writeUInt32LE(400 * 2 ** 20, bytes.indexOf("PK\x01\x02") + 24);
  expect((await shop.load("products", bytes)).rejected[0].reason).toContain("300 MB");
});

test.each([
  "2026/1/13 15:04",
  "2026年1月13日 下午3点04分",
  "1/13/2026 3:04 PM",
  "13 Jan 2026 15:04",
  "2026-01-13T07:04:00Z",
  "2026-01-13 02:04:00 -0500",
  "46035.627778",
  "20260113150400",
])("reads the time %s", async (time) => {
  await shop.load("orders", `订单号,订单状态,下单时间\n1,待发货,${time}`);
  expect(await shop.orders()).toMatchObject([{ placedAt: Date.UTC(2026, 0, 13, 7, 4) }]);
});

test("takes day and month from the file's other dates, and otherwise asks", async () => {
  const file = "订单号,订单状态,下单时间\n1,待发货,01/02/2026\n";
  expect((await shop.load("orders", file)).rejected[0].reason).toContain("分不清");
  await shop.load("orders", `${file}2,待发货,25/02/2026`);
  expect((await shop.orders())[0].placedAt).toBe(Date.UTC(2026, 0, 31, 16));
});

test.each([",", ".", "\u00a0"])("an order's numbers lose the thousands mark %j", async (mark) => {
  await shop.load(
    "orders",
    "订单号;订单状态;手机号;物流单号\n202_612_200_001;已发货;13_800_001_234;7_812_345".replaceAll("_", mark),
  );
  expect(await shop.orders()).toMatchObject([
    { orderNo: "202612200001", phone: "13800001234", trackingNo: "7812345" },
  ]);
});

test("warns when stray quotes have swallowed rows", async () => {
  const { warnings } = await shop.load("products", '商品编码,商品名称,价格,描述\nA,茶,1,"香\nB,茶,2,甜"');
  expect(warnings).toMatchObject([{ rows: [2], message: expect.stringContaining("引号") }]);
});

test("keeps every digit of a number in JSON, and reads nested items", async () => {
  await shop.load(
    "orders",
    '[{"订单号":1234567890123456789,"订单状态":"已发货","商品":[{"商品名称":"甲"},{"商品名称":"乙"}]}]',
  );
  expect(await shop.orders()).toMatchObject([
    { orderNo: "1234567890123456789", items: [{ title: "甲" }, { title: "乙" }] },
  ]);
});

test("takes each section of Markdown as a policy", async () => {
  await shop.load("policies", "# 政策\n\n## 退货\n七天内。\n\n##运费\n包邮。", {}, "a.md");
  expect(await shop.exported("policies")).toContain("退货,七天内。\r\n运费,包邮。");
});

test("tells private columns from specifications", () => {
  const hidden = [
    "成本价(元)",
    "進貨價",
    "供应商",
    "内部备注",
    "Cost per item",
    "unitCost",
    "supplier_name",
    "Internal Notes",
    "仕入価格",
    "Einkaufspreis",
    "Coût",
  ];
  expect(hidden.filter((name) => !isPrivateColumn(name))).toEqual([]);
  expect(
    [
      "内部尺寸",
      "Costume size",
      "Top notes",
      "产地",
      "Internal storage",
      "Light source",
      "适用笔记本",
    ].filter((name) => isPrivateColumn(name)),
  ).toEqual([]);
});

test("a code with one comma may be a formatted number, so it is kept with a warning", async () => {
  const { warnings } = await shop.load("products", `${HEAD}"70,001",茶,1,1`);
  expect(JSON.stringify(warnings)).toContain("千位分隔符");
  expect(await shop.products()).toMatchObject([{ sku: "70,001" }]);
});

test("GB18030 under a header with no Chinese may be another encoding, so the owner is warned", () => {
  const warnings = [];
  const bytes = Buffer.concat([
    Buffer.from("sku,title,price\nA,"),
    Buffer.from("c2ccb2e8", "hex"),
    Buffer.from(",5"),
  ]);
  expect(decodeText(bytes, (message) => warnings.push(message))).toContain("绿茶");
  expect(warnings).toEqual([expect.stringContaining("GB18030")]);
});

test("a byte order mark that was written twice is dropped", () => {
  expect(decodeText(Buffer.from("\uFEFF\uFEFF[]"), () => {})).toBe("[]");
});
