import { afterAll, beforeAll, expect, test } from "vitest";
import { resolveBriefing } from "@/lib/agent/briefing";
import { importFile } from "@/lib/importing/import-file";
import { converse } from "../../support/conversation";
import { openTestRuntime } from "../../support/runtime";

const FILES = {
  products: `商品编码,商品名称,价格,库存,分类,款式编码,规格,材质,描述
LJ-50,明前西湖龙井,128,20,绿茶,LJ,50克,,豆香清爽
LJ-250,明前西湖龙井,560,0,绿茶,LJ,250克,,豆香清爽
BLC,洞庭碧螺春,88,15,绿茶,,,,花果香
DHP,武夷山大红袍礼盒,368,8,乌龙茶,,,,岩骨花香
HU-ZS,紫砂西施茶壶,299,5,茶具,,,紫砂,200毫升
HU-BL,耐热玻璃茶壶,69,30,茶具,,,玻璃,600毫升
`,
  policies:
    "问题,答案\n茶叶怎么保存？,绿茶请密封冷藏，乌龙茶避光常温存放。\n运费怎么算？包邮吗？,满88元包邮。\n",
};

let tea: ReturnType<typeof openTestRuntime>;
beforeAll(async () => {
  tea = openTestRuntime();
  for (const kind of ["products", "policies"] as const) {
    await importFile(tea.shop, { kind, name: `${kind}.csv`, bytes: Buffer.from(FILES[kind]) });
  }
});
afterAll(() => tea.close());

const ask = (text: string) => converse(tea.runtime).ask(text);
const skusFor = async (text: string) => (await ask(text)).cards.map(({ sku }) => sku);

test("a shop with no devices or orders is offered none of their tools or skills", async () => {
  const offer = await resolveBriefing(tea.shop, tea.runtime.config.current(), "widget");
  expect(offer.hiddenTools.map(({ name }) => name).sort()).toEqual([
    "build_kit",
    "check_fit",
    "get_order",
    "get_requests",
    "propose_order_change",
  ]);
  expect(offer.exposedSkills.map(({ name }) => name)).toEqual(["choosing"]);
});

test("it finds tea by budget, pinyin and exclusion, with sizes folded into one card", async () => {
  expect(await skusFor("一百以内的绿茶")).toEqual(["BLC"]);
  expect(await skusFor("dahongpao")).toEqual(["DHP"]);
  expect(await skusFor("想买个茶壶，不要玻璃的")).toEqual(["HU-ZS"]);
  expect((await ask("有龍井嗎")).cards).toMatchObject([
    {
      variants: [
        { label: "50克", inStock: true },
        { label: "250克", inStock: false },
      ],
    },
  ]);
});

test("it answers from policies, and never asks for a device or an order it cannot use", async () => {
  expect((await ask("茶叶怎么保存")).text).toContain("密封冷藏");
  expect(await ask("有没有茶壶，包邮吗")).toMatchObject({
    text: expect.stringContaining("满88元包邮"),
    cards: { length: 2 },
  });
  for (const text of ["送长辈", "给我配一套茶具", "玻璃茶壶能装开水吗", "我的订单到哪了"]) {
    expect((await ask(text)).text).not.toMatch(/机型|适配|订单号/);
  }
});
