import { afterEach, beforeEach, expect, test } from "vitest";
import { describeRejection, describeWarning } from "@/lib/importing/problems";
import { withImporting, workbook, workbookOf } from "../../support/importing";

let shop: ReturnType<typeof withImporting>;
beforeEach(() => {
  shop = withImporting();
});
afterEach(() => shop.close());

const HEAD = ["商品编码", "商品名称", "价格", "库存"];
const ACCOUNTING = '_ "¥"* #,##0.00_ ;_ "¥"* \\-#,##0.00_ ;_ "¥"* "-"??_ ;_ @_ ';
const said = ({ warnings }) => warnings.map(describeWarning).join("\n");

test("every row of a merge has its value, and a merged title is no header", async () => {
  const rows = [
    ["商品表"],
    [...HEAD, "上架状态"],
    ["A", "白杯", 39, 0, "下架"],
    ["B", "黑杯", 39],
    ["C", "蓝杯", 39],
  ];
  await shop.load("products", workbookOf({ rows, merges: ["A1:E1", "D3:D4", "E3:E1048576"] }));
  expect(await shop.products()).toMatchObject([
    { stock: 0, listed: false },
    { stock: 0, listed: false },
    { stock: null, listed: false },
  ]);
});

test("an order's merged cells join its items, and a merge alone makes no item", async () => {
  const rows = [
    ["订单号", "订单状态", "实付金额", "商品名称"],
    ["1", "已发货", 30, "茶"],
    [],
    ["", "", "", "杯"],
  ];
  await shop.load("orders", workbookOf({ rows, merges: ["A2:A4", "B2:B4", "C2:C4", "D2:D3"] }));
  expect(await shop.orders()).toMatchObject([{ paidCents: 3000, items: [{ title: "茶" }, { title: "杯" }] }]);
});

test("a payment merged over sub-orders is counted once", async () => {
  const rows = [
    ["主订单编号", "订单状态", "买家实付金额", "商品标题"],
    ["1", "已发货", 30, "茶"],
    ["1", "已发货", "", "杯"],
  ];
  await shop.load("orders", workbookOf({ rows, merges: ["C2:C3"] }));
  expect(await shop.orders()).toMatchObject([{ paidCents: 3000 }]);
});

test.each([
  [123, "000000", "000123"],
  [0.95, "0%", "95%"],
  [0.0725, "0.0%", "7.3%"],
  [8, '0"kg"', "8kg"],
  [8.5, 'General"cm"', "8.5cm"],
  [8, "0\\ \\m\\m", "8 mm"],
  [5, "0.0", "5.0"],
  [1.005, "0.00", "1.01"],
  [0.5, "#.##", "0.5"],
  [-20, '0"℃";[Red]0"℃"', "-20℃"],
  [13800001234, "000\\-0000\\-0000", "138-0000-1234"],
  [1299, "[$¥-804]#,##0.00", "¥1299.00"],
  [12345, '0\\.0,"万"', "12345"],
  [123456789012, "0.00E+00", "123456789012"],
  [46035, 'yyyy"年"m"月"d"日"', "2026-01-13"],
  [46035.5, "[$-F800]m/d/yy h:mm:ss.0", "2026-01-13 12:00:00"],
  [0.375, "h:mm", "09:00:00"],
])("%s in the format %s is %s", async (value, format, shown) => {
  await shop.load(
    "products",
    workbook([
      [...HEAD, "参数"],
      ["A", "茶", 1, 1, [value, format]],
    ]),
  );
  expect((await shop.products())[0].attributes).toEqual({ 参数: shown });
});

test("a number cell is never ambiguous, and a zero shown as a dash is still zero", async () => {
  const report = await shop.load(
    "products",
    workbook([
      HEAD,
      [[123, "000000"], "茶", [86.897, "0.00"], [0, '0;-0;"-"']],
      [[124, "0.00"], "茶", 86.897, [5, "0.000"]],
      ["C", "茶", [1299.5, ACCOUNTING], [1200, "#,##0"]],
      ["D", "茶", [39.9, "0"], 1],
    ]),
  );
  expect((await shop.products()).map(({ sku, priceCents, stock }) => [sku, priceCents, stock])).toEqual([
    ["000123", 8690, 0],
    ["124", 8690, 5],
    ["C", 129950, 1200],
    ["D", 4000, 1],
  ]);
  expect(report.warnings).toMatchObject([{ rows: [5], message: expect.stringContaining("显示的数") }]);
});

test.each([
  ["1.299", "千位分隔"],
  ["<><f>A1*2</f>", "还没有算出结果"],
])("a price of %s is refused", async (price, cause) => {
  const { rejected } = await shop.load("products", workbook([HEAD, ["A", "茶", price]]));
  expect(rejected).toMatchObject([{ row: 2, reason: expect.stringContaining(cause) }]);
});

test("hidden sheets stay out, and visible ones with the same columns all load", async () => {
  const report = await shop.load(
    "products",
    workbookOf(
      { rows: [HEAD, ["A", "杯", 19, 1]], state: "hidden" },
      { rows: [HEAD, ["A", "杯", 39, 1]] },
      { rows: [["茶叶"], HEAD.toReversed(), [2, 86.897, "茶", "B"], [2, 1, "壶", "A"]] },
      {
        rows: [
          ["商品编码", "库存"],
          ["A", 9],
        ],
      },
    ),
    { skipInvalid: true },
  );
  expect(await shop.products()).toMatchObject([
    { sku: "A", priceCents: 3900, stock: 1 },
    { sku: "B", priceCents: 8690, stock: 2 },
  ]);
  expect(describeRejection(report.rejected[0])).toContain("第 2 个工作表第 4 行：与第 1 个工作表第 2 行重复");
  expect(said(report)).toMatch(/「表1」是隐藏的.*「表4」的列与「表2」不同.*表2、表3/s);
});

test("stray cells far from the table are left out, and too many are refused", async () => {
  const stray = (row) => `<row r="${row}"><c r="XFD${row}"><v>1</v></c></row>`;
  const rows = [HEAD, ["A", "茶", 10]];
  const report = await shop.load("products", workbookOf({ rows, tail: stray(1_048_576) }));
  expect([report.created, said(report)]).toEqual([1, "第 1048576 行：没有列名的列没有导入。"]);
  const tail = Array.from({ length: 3000 }, (_, at) => stray(at + 3)).join("");
  expect((await shop.load("products", workbookOf({ rows, tail }))).rejected[0].reason).toContain(
    "零散的内容",
  );
});

test("rich text is read without its pronunciation, and a hidden row is announced", async () => {
  const tail = `<row hidden="1"><c t="str"><v>A</v></c><c t="inlineStr"><is><r><t>茶 &amp;</t></r>
    <r><t> _x676F_</t></r><rPh><t>cha</t></rPh></is></c><c><v>5</v></c></row>`;
  expect(said(await shop.load("products", workbookOf({ rows: [HEAD], tail })))).toMatch(/第 2 行.*隐藏/);
  expect(await shop.products()).toMatchObject([{ title: "茶 & 杯", priceCents: 500 }]);
});
