import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { hasDemoRows } from "@/db/shop/demo-rows";
import { listDevices } from "@/db/shop/fit";
import { listSynonyms } from "@/db/shop/synonyms";
import { signDemoIdentity } from "@/lib/chat/identity";
import { applyPatches } from "@/lib/importing/apply/apply-patches";
import { findEditedDemo, removeDemo } from "@/lib/importing/demo/remove-demo";
import { proposeFit } from "@/lib/importing/propose-fit";
import { staleOrders } from "@/lib/importing/stale-orders";
import { KINDS } from "@/lib/importing/types";
import { openDemoRuntime } from "../../support/demo";
import { withImporting } from "../../support/importing";

let rig: ReturnType<typeof withImporting>;
afterEach(() => rig.close());

const TEAS = "商品编码,商品名称,价格,品牌,产地\nA,绿茶,10,山家,杭州\nB,红茶,20,山家,祁门\nC,白茶,30,,";

test("absent columns are left alone, and empty cells clear", async () => {
  rig = withImporting();
  await rig.load("products", TEAS);
  expect(await rig.load("products", "商品编码,库存,品牌\nA,3,\nC,,")).toMatchObject({
    updated: 1,
    unchanged: 1,
  });
  expect((await rig.products())[0]).toMatchObject({
    title: "绿茶",
    stock: 3,
    brand: null,
    attributes: { 产地: "杭州" },
  });
});

test("a whole catalogue delists what it lacks, but not a row that was skipped", async () => {
  rig = withImporting();
  await rig.load("products", TEAS);
  await rig.load("products", "商品编码,价格\nA,11\nB,面议", { wholeCatalog: true, skipInvalid: true });
  expect((await rig.products()).map(({ listed }) => listed)).toEqual([true, true, false]);
  expect((await rig.load("products", "商品编码,价格", { wholeCatalog: true })).outcome).toBe("refused");
});

test("a preview gives old and new values by column, however many others change", async () => {
  rig = withImporting();
  const stocked = (stock) => Array.from({ length: 30 }, (_, n) => `S${n},茶,5,${stock},`).join("\n");
  const long = "香".repeat(200);
  await rig.load(
    "products",
    `商品编码,商品名称,价格,库存,描述\n${stocked(1)}\nZ,壶,88,1,${long}甜\nGONE,杯,1,1,`,
  );
  const file = `商品编码,商品名称,价格,库存,描述\n${stocked(2)}\nZ,壶,99,1,${long}苦`;
  const { preview } = await rig.load("products", file, { dryRun: true, wholeCatalog: true });
  expect(preview.changes).toMatchObject([
    { header: "库存", count: 30, examples: { length: 10 } },
    { header: "价格", count: 1, examples: [{ record: "Z 壶", before: "88", after: "99" }] },
    {
      header: "描述",
      examples: [{ before: expect.stringMatching(/甜$/), after: expect.stringMatching(/苦$/) }],
    },
    { header: "上架状态", examples: [{ record: "GONE 杯", before: "上架", after: "下架" }] },
  ]);
});

test("a preview shows an order's changes, and warns of one that moves back", async () => {
  rig = withImporting();
  const head = "订单号,订单状态,顾客编号,商品名称,数量";
  await rig.load("orders", `${head}\n1,已签收,c,茶,1\n2,待发货,c,茶,1\n3,退款中,c,茶,1`);
  const { preview, warnings } = await rig.load(
    "orders",
    `${head}\n1,已发货,c,茶,2\n2,已发货,c,茶,1\n3,已发货,c,茶,1`,
    { dryRun: true },
  );
  expect(warnings).toMatchObject([{ rows: [2], message: expect.stringContaining("从“已签收”退回“已发货”") }]);
  expect(preview.changes).toMatchObject([
    { header: "订单状态", count: 3 },
    { examples: [{ record: "1", before: "茶×1", after: "茶×2" }] },
  ]);
});

test("a corrected import takes back the attributes that the wrong one published", async () => {
  rig = withImporting();
  const attributes = async () => (await rig.products())[0].attributes;
  const file = "商品编码,商品名称,价格,余量,拼团价,产地,等级\nA,茶,10,3,6,杭州,特级";
  await rig.load("products", file);
  await rig.load("products", file, { mapping: { 余量: "库存", 拼团价: "忽略" } });
  expect(await attributes()).toEqual({ 产地: "杭州", 等级: "特级" });

  // A column that was never published from a file like this one says nothing of the attribute.
  await rig.load("products", "货号,库存,等级\nA,4,特级", { mapping: {} });
  const shorter = "商品编码,产地\nA,杭州";
  expect((await rig.load("products", shorter)).preview.otherAttributes).toEqual(["等级"]);
  await rig.load("products", shorter, { replaceAttributes: true });
  expect(await attributes()).toEqual({ 产地: "杭州" });
});

test("one faulty row keeps its whole order out", async () => {
  rig = withImporting();
  await rig.load("orders", "订单号,订单状态,商品名称,数量\n1,已发货,茶,1\n2,已发货,茶,1\n1,,杯,半个", {
    skipInvalid: true,
  });
  expect(await rig.orders()).toMatchObject([{ orderNo: "2" }]);
});

test("any text survives an export, and no cell of it is a formula", async () => {
  rig = withImporting();
  const pieces = fc.constantFrom(
    "=",
    "+",
    "-",
    "@",
    "'",
    '"',
    ",",
    ";",
    "007",
    "1234567890123456789",
    "null",
    "<b>",
    "&amp;",
    "茶",
    "a b",
    "合计",
  );
  const text = fc.array(pieces, { minLength: 1, maxLength: 4 }).map((parts) => parts.join(""));
  const patches = fc.sample(text, { numRuns: 400, seed: 1 }).map((said, row) => ({
    row,
    patch: {
      sku: `00${row}`,
      title: said,
      priceCents: row,
      description: `${said}\n${said}`,
      attributes: { 价格: said },
    },
  }));
  await applyPatches(rig.shop, "products", patches);
  const exported = await rig.exported("products");
  expect(
    parse(exported)
      .flat()
      .filter((cell) => /^\s*[=+\-@]|^(\d{12,}|0\d+)$/.test(cell)),
  ).toEqual([]);
  expect(await rig.load("products", exported)).toMatchObject({
    created: 0,
    updated: 0,
    unchanged: 400,
    rejected: [],
  });
});

test("importing the demo's export changes nothing; an edited row goes with it, unless the owner keeps it", async () => {
  rig = withImporting(await openDemoRuntime());
  for (const kind of KINDS) {
    expect(await rig.load(kind, await rig.exported(kind))).toMatchObject({
      created: 0,
      updated: 0,
      rejected: [],
    });
  }
  const [[{ sku }, other], [{ orderNo }]] = [await rig.products(), await rig.orders()];
  await rig.load("products", `商品编码,价格\n${sku},12345\n${other.sku},12345`);
  await rig.load("orders", `订单号,收货人\n${orderNo},改过`);
  expect(await findEditedDemo(rig.runtime)).toMatchObject({
    products: [{ sku: other.sku }, { sku }],
    orders: [{ orderNo }],
  });
  await rig.load("fit", `商品编码,机型,适配,说明\n${sku},索尼A7M4,有条件,需要转接`);
  await removeDemo(rig.runtime, { keepDevices: false, keep: [sku] });
  expect(await rig.orders()).toEqual([]);
  expect(await rig.products()).toMatchObject([{ sku, demo: false }]);
  expect(await listDevices(rig.db)).toMatchObject([{ name: "索尼 A7M4" }]);
  expect([
    await hasDemoRows(rig.db),
    await listSynonyms(rig.db),
    await signDemoIdentity(rig.runtime, "demo-1001"),
  ]).toEqual([false, [], null]);
});

test("only the shop's own orders go stale, and sending them again refreshes them", async () => {
  let now = Date.UTC(2026, 5, 1);
  rig = withImporting(await openDemoRuntime({}, { now: () => now }));
  const afterHours = (hours) => {
    now += hours * 3_600_000;
    return staleOrders(rig.shop);
  };
  expect(await afterHours(100)).toBeNull();
  await rig.load("orders", "订单号,订单状态\n1,已发货");
  expect(await afterHours(25)).toMatchObject({ hours: 25 });
  await rig.load("orders", "订单号,订单状态\n1,已发货");
  expect(await afterHours(1)).toBeNull();
});

test.each([
  ["保护壳 适用X100 不适用X200", "", ["X100 fits", "X200 no"]],
  ["保护壳", "不适用于X100，X200。兼容X300", ["X100 no", "X200 no", "X300 fits"]],
  ["保护壳", "适用X100，X200不适用", ["X100 fits", "X200 no"]],
  ["保护壳", "适用X100 X200不适用", ["X100 fits", "X200 no"]],
  ["保护壳", "适用X100，X300需要另购转接环", ["X100 fits", "X300 conditional"]],
  ["保护壳", "样片由X100拍摄", []],
])("proposes fit from %s %s", async (title, description, expected) => {
  rig = withImporting();
  await rig.load("devices", "机型\nX100\nX200\nX300");
  await rig.load("products", `商品编码,商品名称,价格,描述\nA,${title},1,${description}`);
  const { fit } = await proposeFit(rig.shop);
  expect(fit.map(({ device, verdict }) => `${device} ${verdict}`).sort()).toEqual(expected);
});
