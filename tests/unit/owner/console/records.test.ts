import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { findRecords } from "@/db/console/records";
import { listSavedChecks } from "@/db/console/saved-checks";
import { zoneClock } from "@/lib/config/time-zone";
import { applyPatches } from "@/lib/importing/apply/apply-patches";
import { saveAnswer } from "@/lib/owner/console/answers";
import { COLUMNS, findRecord, keyOf } from "@/lib/owner/console/records/columns";
import { draftOf, ROW_HEADERS, rowsIn, withholdDetails } from "@/lib/owner/console/records/drafts";
import { addRecord, editRecord, removeRecord } from "@/lib/owner/console/records/edit-records";
import { RECORD_KINDS, type RecordKind } from "@/lib/owner/console/records/types";
import { openDemoRuntime } from "../../../support/demo";
import { openTestRuntime } from "../../../support/runtime";

const clock = zoneClock("Asia/Shanghai");
const TEA = { sku: "T-1" };
const ORDER = { orderNo: "A100" };
const DETAILS = { 收货人: "张三丰", 手机号: "13812345678", 收货地址: "浙江省杭州市西湖区文三路 1 号" };

let rig: ReturnType<typeof openTestRuntime>;

function formOf(kind: RecordKind, cells, rows: string[][] = []) {
  const form = new FormData();
  for (const { header } of COLUMNS[kind])
    if (header in cells) form.set(header, cells[header].replaceAll("\n", "\r\n"));
  for (const row of rows) for (const [at, text] of row.entries()) form.append(ROW_HEADERS[kind][at], text);
  return form;
}

const add = (kind: RecordKind, cells, rows?) => addRecord(rig.shop, kind, formOf(kind, cells, rows));

/** Opens a record's form; the function it gives submits that form with some cells retyped. */
async function open(kind: RecordKind, key, { revealed = false, shop = rig.shop } = {}) {
  const whole = draftOf(kind, await findRecord(shop.db, kind, key), clock);
  const shown = revealed ? whole : withholdDetails(whole).draft;
  return (cells = {}, rows = rowsIn(shown)) =>
    editRecord(shop, { kind, key, shown }, formOf(kind, { ...shown, ...cells }, rows));
}

const tea = () => findRecord(rig.db, "products", TEA);
const order = () => findRecord(rig.db, "orders", ORDER);
const syncTea = (patch) => applyPatches(rig.shop, "products", [{ row: 1, patch: { ...TEA, ...patch } }]);

beforeEach(async () => {
  rig = openTestRuntime();
  await add("products", { 商品编码: "T-1", 商品名称: "龙井茶", 价格: "¥1,299", 库存: "12" }, [
    ["产地", "杭州"],
    ["年份", "2025"],
  ]);
  await add("devices", { 机型: "茶吧机 X1", 别名: "小茶\n茶一" });
  await add("fit", { 商品编码: "T-1", 机型: "小茶", 适配: "适配" });
  await add("orders", { 订单号: "A100", 订单状态: "待发货", ...DETAILS }, [["T-1", "", "2", "59.9"]]);
  await add("synonyms", { 顾客的说法: "绿茶", 店里的叫法: "龙井" });
});
afterEach(() => rig.close());

describe("adding", () => {
  test("reads values by the importer's rules", async () => {
    expect(await tea()).toMatchObject({ priceCents: 129_900, listed: true, attributes: { 产地: "杭州" } });
    expect((await order()).items).toEqual([{ sku: "T-1", title: "龙井茶", quantity: 2, priceCents: 5990 }]);
    expect(await findRecords(rig.db, "fit", { limit: 9 })).toMatchObject([{ device: "茶吧机 X1" }]);
  });

  test.each<[RecordKind, object]>([
    ["products", { 商品编码: "Ｔ－１", 商品名称: "别的茶", 价格: "1" }],
    ["devices", { 机型: "茶吧机x1", 别名: "" }],
    ["fit", { 商品编码: "T-1", 机型: "茶一", 适配: "不适配" }],
    ["orders", { 订单号: "A100", 订单状态: "已取消" }],
    ["synonyms", { 顾客的说法: "绿茶", 店里的叫法: "碧螺春" }],
  ])("refuses a key that %s already has, however it is written", async (kind, cells) => {
    const before = await findRecords(rig.db, kind, { limit: 9 });
    expect(await add(kind, cells)).toEqual({ ok: false, message: expect.stringContaining("已经存在") });
    expect(await findRecords(rig.db, kind, { limit: 9 })).toEqual(before);
  });

  test("names every faulty field with its cause", async () => {
    const cells = { 商品编码: "T-2", 价格: "很贵", 链接: "javascript:alert(1)" };
    const { message } = await add("products", cells, [["进货价", "5"]]);
    expect(message.split("\n")).toEqual([
      "「商品名称」：不能为空。",
      expect.stringContaining("「价格」：“很贵”不是一个金额"),
      "「链接」：不是 http:// 或 https:// 开头的网址，请改正或清空。",
      expect.stringContaining("属性「进货价」"),
    ]);
    expect(await findRecord(rig.db, "products", { sku: "T-2" })).toBeUndefined();
    expect((await add("fit", { 商品编码: "T-1", 机型: "X9", 适配: "适配" })).message).toMatch(
      /^「机型」：.*请先添加/,
    );
  });

  test("keeps typed markup as text", async () => {
    await add("policies", { 问题: "怎么加粗？", 答案: "写 <b>字</b> &amp;\n就行" });
    const { answer } = await findRecord(rig.db, "policies", { question: "怎么加粗？" });
    expect(answer).toBe("写 <b>字</b> &amp;\n就行");
  });
});

describe("editing", () => {
  test("a form left alone changes nothing, for any kind of demo record", async () => {
    const demo = await openDemoRuntime();
    for (const kind of RECORD_KINDS) {
      const records = await findRecords(demo.db, kind, { limit: 8 });
      expect(records).not.toEqual([]);
      for (const record of records) {
        const submit = await open(kind, keyOf(kind, record), { shop: demo.shop });
        expect(await submit()).toEqual({ ok: true, message: "没有改动。" });
      }
    }
    demo.close();
  });

  test("keeps what a sync changed in other fields and attributes meanwhile", async () => {
    const submit = await open("products", TEA);
    await syncTea({ stock: 3, attributes: { 产地: "西湖", 等级: "特级" } });
    const { change } = await submit({ 价格: "999" }, [["产地", "杭州"]]);
    expect(await tea()).toMatchObject({ priceCents: 99_900, stock: 3 });
    expect((await tea()).attributes).toEqual({ 产地: "西湖", 等级: "特级" });
    expect(change).toEqual({ action: "修改商品", detail: "T-1：价格 1299 → 999；属性:年份 2025 → 空" });
  });

  test("refuses to overwrite a field that a sync changed meanwhile", async () => {
    const submit = await open("products", TEA);
    await syncTea({ stock: 3 });
    expect((await submit({ 库存: "11" })).message).toMatch(/「库存」.*“3”/);
    expect((await tea()).stock).toBe(3);
  });

  test("does not bring back a record deleted meanwhile", async () => {
    const submit = await open("products", TEA);
    expect((await removeRecord(rig.shop, "products", TEA)).change.action).toBe("删除商品");
    expect((await submit({ 价格: "1" })).ok).toBe(false);
    expect(await tea()).toBeUndefined();
    expect(await findRecords(rig.db, "fit", { limit: 9 })).toEqual([]);
  });

  test("reads times in the shop's zone, and says when a sale hides a new price", async () => {
    await (await open("products", TEA))({ 促销价: "99", 促销开始: "2020-01-02T08:00", 库存: "" });
    expect(await tea()).toMatchObject({ saleStartsAt: Date.parse("2020-01-02T00:00Z"), stock: null });
    expect((await (await open("products", TEA))({ 价格: "199" })).message).toContain("促销价 ¥99");
  });

  test("a renamed policy keeps its answer and its saved check, and cannot replace another", async () => {
    await saveAnswer(rig.shop, { question: "包邮么", answer: "满 99 包邮", scope: "shop" });
    await saveAnswer(rig.shop, { question: "几天到", answer: "三天", scope: "shop" });
    const submit = await open("policies", { question: "包邮么" });
    expect((await submit({ 问题: "几天到" })).ok).toBe(false);
    await submit({ 问题: "包邮吗？" });
    expect(await findRecords(rig.db, "policies", { limit: 9 })).toMatchObject([
      { question: "包邮吗？", answer: "满 99 包邮" },
      { question: "几天到", answer: "三天" },
    ]);
    expect(await listSavedChecks(rig.db)).toContainEqual(expect.objectContaining({ policy: "包邮吗？" }));
  });
});

describe("an order's personal details", () => {
  test("are not in a masked form, and survive saving it", async () => {
    const page = JSON.stringify(withholdDetails(draftOf("orders", await order(), clock)));
    expect(page).not.toMatch(/三丰|5678|文三路/);
    await (await open("orders", ORDER))({ 订单状态: "已发货", 物流轨迹: "2026-01-02 10:00 已揽收" });
    expect(await order()).toMatchObject({ state: "shipped", recipient: "张三丰", phone: "13812345678" });
  });

  test("are never replaced by their masks, nor written to the audit log", async () => {
    const submit = await open("orders", ORDER, { revealed: true });
    for (const [header, mask] of Object.entries(withholdDetails(DETAILS).masks))
      expect((await submit({ [header]: mask })).message).toContain(`「${header}」：里面有 *`);
    expect((await submit({ 手机号: "13900001111" })).change.detail).toBe("A100：手机号");
    expect(await order()).toMatchObject({ phone: "13900001111", address: DETAILS.收货地址 });
  });
});

test("search takes every word literally, finds delisted products, and puts an exact code first", async () => {
  await add("products", { 商品编码: "T-10", 商品名称: "100% 龙井", 价格: "5", 上架状态: "下架" });
  const search = async (text, kind: "products" | "fit" = "products", offset = 0) =>
    (await findRecords(rig.db, kind, { text, limit: 9, offset })).map(({ sku }) => sku);
  expect(await search("龍井")).toEqual(["T-10", "T-1"]);
  expect(await search("龙井", "products", 1)).toEqual(["T-1"]);
  expect(await search("t-1")).toEqual(["T-1", "T-10"]);
  expect(await search("% 龙井")).toEqual(["T-10"]);
  expect(await search("龙井 小茶", "fit")).toEqual(["T-1"]);
  expect(await search("龙井 X9", "fit")).toEqual([]);
});
