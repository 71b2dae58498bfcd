import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { hasDemoRows } from "@/db/demo-rows";
import { listDevices } from "@/db/devices";
import { listSynonyms } from "@/db/synonyms";
import { signDemoIdentity } from "@/lib/chat/identity";
import { applyPatches } from "@/lib/importing/apply/apply-patches";
import { proposeFit } from "@/lib/importing/proposals/propose-fit";
import { removeDemo } from "@/lib/importing/remove-demo";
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

test("importing the demo's export changes nothing; a changed row becomes the owner's and outlives it", async () => {
  rig = withImporting(await openDemoRuntime());
  for (const kind of KINDS) {
    expect(await rig.load(kind, await rig.exported(kind))).toMatchObject({
      created: 0,
      updated: 0,
      rejected: [],
    });
  }
  const [{ sku }] = await rig.products();
  await rig.load("products", `商品编码,价格\n${sku},12345`);
  await rig.load("fit", `商品编码,机型,适配,说明\n${sku},索尼A7M4,有条件,需要转接`);
  await removeDemo(rig.runtime, { keepDevices: false });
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
