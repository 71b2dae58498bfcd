import { afterEach, beforeEach, expect, test } from "vitest";
import { listSavedChecks } from "@/db/console/saved-checks";
import { gatherEvidence } from "@/lib/agent/check/evidence";
import { createGate } from "@/lib/agent/check/gate";
import { answerChoices, askAgain, saveAnswer } from "@/lib/owner/console/answers";
import { converse } from "../../support/conversation";
import { withImporting } from "../../support/importing";
import { openTestRuntime } from "../../support/runtime";

const PRODUCTS = `商品编码,商品名称,价格,分类,款式编码,规格,赠品
A1,星河速热电热水器60升,899,家电/热水器,A,白色,
A2,星河速热电热水器60升,899,家电/热水器,A,灰色,
B,远山恒温燃气热水器16升,1999,家电/热水器,,,花洒一套
C,青禾静音落地风扇,199,家电/风扇,,,
D,白帆口袋补光灯,99,灯具,,,`;
const KNOWLEDGE = `标题,内容,商品编码,分类,开始,结束
保修,整机保修8年。,A1|A2,,,
保修,热水器保修3年。,,热水器,,
保修,所有商品保修1年。,,,,
春节发货,春节期间初八开始发货。,,,2030-02-01,2030-02-10`;

let today: string;
let rig: ReturnType<typeof withImporting>;
beforeEach(async () => {
  today = "2030-01-01";
  rig = withImporting(openTestRuntime({}, { now: () => Date.parse(`${today}T12:00:00+08:00`) }));
  await rig.load("products", PRODUCTS);
  expect(await rig.load("knowledge", KNOWLEDGE)).toMatchObject({ created: 4 });
});
afterEach(() => rig.close());

const ask = (text: string, sku?: string) => converse(rig.runtime).ask(text, sku ? { sku } : undefined);
const years = ({ text }: { text: string }) => text.match(/保修\d年/g);

test.each([
  ["A2", "保修8年"],
  ["B", "保修3年"],
  ["C", "保修1年"],
  [undefined, "保修1年"],
])(
  "on the page of %s the answer is the product's, else its category's, else the shop's",
  async (sku, answer) => {
    for (const question of ["保修多久", "用坏了给修不", "保修"])
      expect(years(await ask(question, sku))).toEqual([answer]);
  },
);

test("a product that is named, or was last shown, goes before the page's", async () => {
  expect(years(await ask("远山恒温燃气热水器16升保修多久", "A1"))).toEqual(["保修3年"]);
  const shopper = converse(rig.runtime);
  await shopper.ask("有没有星河的热水器");
  expect(years(await shopper.ask("质保几年"))).toEqual(["保修8年"]);
});

test("goods that a record mentions are the subject only where the question is about them", async () => {
  await rig.load(
    "products",
    `商品编码,商品名称,价格,安装说明,维修说明
E,国家补贴20%松涛燃气热水器13升,1299,请装在通风良好的承重墙上，不要装在浴室里。安装位置距落地风扇至少40厘米。\\n,整机保修6年，自签收之日起算。温控器、加热管等核心部件3年免费换新，人为损坏除外。`,
  );
  const placed = await ask("安装位置跟风扇得隔多远", "E");
  expect(placed.text).toContain("40厘米");
  expect(placed.text).not.toContain("\\n");
  expect((await ask("温控器免费换新的期限是多久", "E")).text).toContain("3年免费换新");
  expect(years(await ask("风扇保修几年", "E"))).toEqual(["保修1年"]);
});

test("with an order open, the answer is for what was bought", async () => {
  await rig.load("orders", "订单号,订单状态,手机号,商品编码\n2030010100001,已签收,13800001234,A1");
  const shopper = converse(rig.runtime);
  await shopper.ask("查询订单 2030010100001，手机尾号 1234");
  expect(years(await shopper.ask("这个保修多久"))).toEqual(["保修8年"]);
});

test("a policy whose title names one product is given for no other", async () => {
  await rig.load(
    "policies",
    "问题,答案\n远山恒温燃气热水器16升的安装费,安装费300元。\n补光灯能边充边用吗,可以。",
  );
  expect((await ask("安装收费吗", "B")).text).toContain("300元");
  expect((await ask("安装收费吗", "A1")).text).not.toContain("300元");
  expect((await ask("能边充边用吗", "D")).one("source")).toBeDefined();
  expect((await ask("能边充边用吗", "C")).one("source")).toBeUndefined();
});

test("an attribute answers with no entry written, and is named as the source", async () => {
  const reply = await ask("买了送点啥", "B");
  expect([reply.text.includes("花洒一套"), reply.one("source").sources[0].question]).toEqual([true, "赠品"]);
});

test("a dated entry holds from its first day through its last", async () => {
  const told = [];
  for (today of ["2030-01-31", "2030-02-01", "2030-02-10", "2030-02-11"])
    told.push((await ask("什么时候发货")).text.includes("初八"));
  expect(told).toEqual([false, true, true, false]);
});

test("a product's knowledge is evidence for that product alone", async () => {
  const leaves = async (sku: string) => {
    const sources = { skus: [sku], orders: [], notes: [], shopperTexts: ["保修多久"], deeds: [] };
    const gate = createGate(await gatherEvidence(rig.shop, sources), () => {});
    return gate.push("这款整机保修8年。") + gate.flush();
  };
  expect([await leaves("A1"), await leaves("B")]).toEqual(["这款整机保修8年。", ""]);
});

test("the key is title and scope, policies are the shop's own entries, and an export imports unchanged", async () => {
  expect(await rig.load("knowledge", "标题,内容,商品编码\n保修,整机保修9年。,A2|A1")).toMatchObject({
    created: 0,
    updated: 1,
  });
  expect(await rig.load("policies", "问题,答案\n保修,所有商品保修2年。")).toMatchObject({ updated: 1 });
  expect(await rig.exported("policies")).toMatch(/^(?!.*9年).*保修2年/s);
  expect(await rig.load("knowledge", await rig.exported("knowledge"), {}, "k.csv")).toMatchObject({
    unchanged: 4,
    updated: 0,
  });
});

test.each([
  ["甲,乙,NONE,,,", "没有编码为"],
  ["甲,乙,A1、B,,,", "请用 | 分隔"],
  ["甲,乙,,,2030-03-01,2030-02-01", "早于"],
])("the row %s is refused", async (row, cause) => {
  const { rejected } = await rig.load("knowledge", `标题,内容,商品编码,分类,开始,结束\n${row}`);
  expect(rejected).toMatchObject([{ row: 2, reason: expect.stringContaining(cause) }]);
});

const save = (question: string, answer: string, more = {}) =>
  saveAnswer(rig.shop, { question, answer, scope: "shop", ...more });

test.each(["你们老板是谁", "我要退货", "你好", "最便宜的是哪个"])(
  "an answer saved for %s is given to that question",
  async (question) => {
    await save(question, "请看店铺公告第三条。");
    expect((await ask(`${question}？`)).text).toContain("请看店铺公告第三条。");
  },
);

test("a saved answer is given for its own place only, and never in the place of goods", async () => {
  await save("运费", "满88元包邮，新疆另收20元。");
  await save("寄香港包邮吗", "香港运费45元。");
  await save("能边充边用吗", "口袋补光灯可以边充边用。");
  await save("新手买什么风扇好", "先看噪音。");
  for (const question of ["寄新疆包邮吗", "我在乌鲁木齐，有额外费用吗", "包邮吗"])
    expect((await ask(question)).text).toMatch(/^满88元包邮(?!.*45元)/s);
  expect((await ask("香港的运费多少")).text).toContain("45元");
  expect(await ask("口袋补光灯有吗")).toMatchObject({
    cards: [{ sku: "D" }],
    text: expect.not.stringContaining("边充"),
  });
  expect(await ask("新手买什么风扇好")).toMatchObject({
    cards: [{ sku: "C" }],
    text: expect.stringContaining("先看噪音"),
  });
});

test.each([
  ["风扇的网罩咋拆下来洗啊", true],
  ["请问落地风扇网罩怎么拆洗", true],
  ["风扇的网罩是铁的吗", false],
  ["风扇的遥控器怎么配对", false],
  ["热水器的面板怎么拆下来擦", false],
])("whether %s gets the answer saved for a like question: %s", async (question, isGiven) => {
  await save("风扇的网罩怎么拆下来洗", "先拧开底部的卡扣螺丝。");
  expect((await ask(question)).text.includes("卡扣螺丝")).toBe(isGiven);
});

test("a note with a long title is still found by the topic of its text", async () => {
  await rig.load("knowledge", "标题,内容\n本店家用电器购买使用须知,签收后三个工作日内开具电子发票。");
  expect((await ask("公司要报销怎么办")).text).toContain("电子发票");
});

test("a product's own warranty goes before the shop's answer to the same question", async () => {
  await rig.load("products", "商品编码,商品名称,价格,维修说明\nE,松涛电饭煲,299,整机保修6年。");
  await save("用坏了你们给修吗", "一年内免费修。");
  expect(years(await ask("用坏了给修不", "E"))).toEqual(["保修6年"]);
});

test("a saved answer for one size is not given for another", async () => {
  await save("60升的热水器够几个人洗", "够三个人连着洗。");
  expect((await ask("60升热水器能够几个人洗啊")).text).toContain("三个人");
  expect((await ask("16升的热水器够几个人洗")).text).not.toContain("三个人");
});

test("a saved question that may be the one meant is offered beside the goods, and a tap gives its answer", async () => {
  await save("风扇的噪音效果怎么样", "最低档只有二十分贝。");
  const shopper = converse(rig.runtime);
  const reply = await shopper.ask("风扇噪音大不大");
  expect(reply.text).not.toContain("二十分贝");
  expect(reply.one("choices").options[0].label).toBe("风扇的噪音效果怎么样");
  expect((await shopper.ask("风扇的噪音效果怎么样")).text).toContain("二十分贝");
});

test("an answer saved for a product covers its variants, is checked on its page, and is asked again there", async () => {
  const title = await save("能装在阳台吗", "可以装在封闭阳台。", { scope: "product", sku: "A1" });
  expect(await listSavedChecks(rig.db)).toMatchObject([{ question: "能装在阳台吗", sku: "A1" }]);
  const cites = async (sku: string) =>
    (await askAgain(rig.runtime, { question: "能装在阳台吗", sku, title })).cites;
  expect([await cites("A1"), await cites("A2"), await cites("B")]).toEqual([true, true, false]);
});

test("the entry that gave a wrong answer is offered, and replacing it keeps its scope", async () => {
  const { sources } = await answerChoices(rig.shop, (await ask("保修多久", "B")).message, "B");
  expect(sources).toMatchObject([{ text: "热水器保修3年。", scope: "分类 热水器" }]);
  await save("保修多久", "热水器保修5年。", { sku: "B", replaces: sources[0].key });
  expect([years(await ask("保修多久", "B")), years(await ask("保修多久", "C"))]).toEqual([
    ["保修5年"],
    ["保修1年"],
  ]);
  expect(await rig.exported("knowledge")).not.toContain("3年");
});
