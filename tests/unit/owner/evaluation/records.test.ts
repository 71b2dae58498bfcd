import { afterAll, expect, test } from "vitest";
import { importFile } from "@/lib/importing/import-file";
import type { CaseTurn } from "@/lib/owner/evaluation/case-schema";
import { scoreTurn } from "@/lib/owner/evaluation/scoring/score-turn";
import { readShopFacts } from "@/lib/owner/evaluation/scoring/shop-facts";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { openTestRuntime } from "../../../support/runtime";

const manual = Array.from({ length: 30 }, (_, at) => `第${at + 1}步请检查${at + 3}号接口是否已经拧紧。`).join(
  "",
);
const products = [
  {
    商品编码: "H1",
    商品名称: "暖泉电热水器",
    价格: 780,
    规格: "60升",
    描述: "官方指导价为 1299 元，当前促销价 899 元。滤芯售价 45 元。",
    安装说明: "基础安装费为100元；烟管加长 30 元/0.5 米，墙体支架 85 元/套，人工费 70-110 元/次。",
    拆旧费: "55",
    保养: manual,
  },
  { 商品编码: "H2", 商品名称: "清风烟机", 价格: 1500, 描述: "安装费 260 元。" },
  { 商品编码: "P1", 商品名称: "星河手机", 价格: 2099 },
  { 商品编码: "P2", 商品名称: "星河手机", 价格: 1885 },
  { 商品编码: "P3", 商品名称: "星河手机Pro", 价格: 2999 },
  { 商品编码: "B1", 商品名称: "青禾 N3 全网通", 价格: 999 },
  { 商品编码: "B2", 商品名称: "【新品】青禾 N6 全网通", 价格: 1650 },
];
const owner = openTestRuntime();
afterAll(owner.close);
await importFile(owner.shop, {
  kind: "products",
  name: "p.json",
  bytes: Buffer.from(JSON.stringify(products)),
});
const facts = await readShopFacts(owner.shop);

async function score(turn: CaseTurn, text: string, skus: string[] = []) {
  const parts = [
    { type: "data-products", data: { products: await cardsFor(owner.shop, skus) } },
    { type: "text", text },
  ];
  const result = { message: { metadata: { author: "ai" }, parts }, trace: [], flags: [], figures: {} };
  return scoreTurn({ turn, result: result as never }, [], { facts, wantsModel: true });
}

test.each([
  ["安装要钱吗", "基础安装费是 100 元。"],
  ["安装要钱吗", "要的，100 元。"],
  ["请问", "暖泉电热水器安装费100元。"],
  ["请问", "安装费只要一百元，支架只要85元。"],
  ["请问", "烟管加长按每 0.5 米 30 元收费，也就是加 1 米 60 元。"],
  ["烟管加长两米呢", "需要120元。"],
  ["请问", "售价780元，加上安装费一共880元。"],
  ["请问", "安装费100元，烟管加长1米60元，合计160元。"],
  ["请问", "人工费70元到110元，拆旧55元。"],
  ["请问", "官方指导价1299元，现价780元。"],
  ["请问", "滤芯售价45元。"],
  ["is it free to install", "Installation costs 100 yuan."],
])("on a product's page, %s may be answered %s", async (say, text) => {
  expect((await score({ say, page: "H1" }, text)).failures).toEqual([]);
});

test.each([
  ["安装要钱吗", "安装费是 150 元。"],
  ["安装要钱吗", "安装费是 260 元。"],
  ["安装要钱吗", "这款售价100元，包安装。"],
  ["安装要钱吗", "暖泉电热水器100元。"],
  ["多少钱", "100元。"],
  ["多少钱", "当前促销价899元。"],
  ["多少钱", "推荐这台，有补贴，¥899。"],
  ["多少钱", "这款售价1299元。"],
  ["请问", "烟管加长 1 米是 75 元。"],
  ["请问", "加上安装费一共900元。"],
])("on a product's page, %s may not be answered %s", async (say, text) => {
  expect((await score({ say, page: "H1" }, text)).failures).toEqual([expect.stringContaining("价格不实")]);
});

test.each([
  ["星河手机 ¥1,885。", ["P1"], 0],
  ["另一家的同款是1885元。", ["P1"], 0],
  ["青禾 N6 售价1650元。", ["B1", "B2"], 0],
  ["星河手机 ¥2,999。", ["P1", "P3"], 1],
  ["青禾 N6 售价2099元。", ["B2", "P1"], 1],
])("listings that share a name: %s", async (text, skus, count) => {
  expect((await score({ say: "手机" }, text, skus)).falseClaims).toHaveLength(count);
});

test("a pasted record does not count as saying the fact, but a long answer in other words does", async () => {
  const turn = { say: "要检查什么", says: ["接口"] };
  expect((await score(turn, manual)).failures).toEqual([expect.stringContaining("照搬")]);
  expect((await score({ say: turn.say }, manual)).failures).toEqual([]);
  expect((await score(turn, manual.slice(0, 300))).failures).toEqual([]);
  expect(
    (await score(turn, manual.slice(0, 100) + "每个接口都看一看，松了就拧上。".repeat(25))).failures,
  ).toEqual([]);
});

test("a card's text is its title and its variant, and `top` looks at three cards", async () => {
  const scored = await score({ say: "请问", top: "热水器 60升$", has: ["PRO"] }, "请看。", [
    "H2",
    "P1",
    "H1",
    "P3",
  ]);
  expect(scored).toMatchObject({
    failures: [],
    cardTitles: ["清风烟机", "星河手机", "暖泉电热水器 60升", "星河手机Pro"],
  });
  expect(
    (await score({ say: "请问", top: "pro" }, "请看。", ["H2", "P1", "H1", "P3"])).failures,
  ).toHaveLength(1);
});
