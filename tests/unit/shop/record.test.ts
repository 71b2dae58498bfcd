import { afterAll, expect, test } from "vitest";
import { converse } from "../../support/conversation";
import { withImporting } from "../../support/importing";
import { openTestRuntime } from "../../support/runtime";

const REPAIRS =
  "【保修政策】整机保修8年，凭订单报修，人为损坏不保。【收费标准】过保后按目录计价：主板260元，风机240元。【维修服务】请拨400-000-1234，城镇48小时内上门。";
const INSTALLING =
  "【基本要求】墙体须为承重墙，预留10A插座。【安装流程】师傅上门勘测、挂装并调试，全程约70分钟。【安装费用】基础安装免费，山区另收60元。";
const shop = withImporting(openTestRuntime({ models: {} }));
afterAll(() => shop.close());
await shop.load(
  "products",
  [
    "商品编码,商品名称,价格,描述,维修说明,安装说明,赠品",
    `A,星河燃气热水器,1999,净重11千克。,${REPAIRS},${INSTALLING},空气炸锅：登记后20个工作日内寄出。`,
    "B,远山燃气热水器,999,净重9千克。,,,花洒：随机附送。",
  ].join("\n"),
);
await shop.load("policies", "问题,答案\n发货时间,付款当天发出。\n保修,所有商品保修1年。");
const onPage = async (sku, text) => (await converse(shop.runtime).ask(text, { sku })).text;

test.each([
  ["保修几年", "8年"],
  ["过保以后换个主板多少钱", "260元"],
  ["售后电话给我一个", "400-000-1234"],
  ["我们在山区，上门安装加不加钱", "60元"],
  ["装一台大概要多长时间", "70分钟"],
  ["炸锅登记完了啥时候寄", "20个工作日"],
])("%s gets the passage with that detail, and names its source", async (text, fact) => {
  const answer = await onPage("A", text);
  expect(answer).toContain(fact);
  expect(answer).toContain("来源：商品资料");
});

test.each([
  ["A", "什么时候发货", "付款当天"],
  ["A", "有多重", "11千克"],
  ["B", "保修几年", "保修1年"],
])("on the page of %s, %s gets no passage on another topic", async (sku, text, fact) => {
  const answer = await onPage(sku, text);
  expect(answer).toContain(fact);
  expect(answer).not.toContain("来源：商品资料");
});
