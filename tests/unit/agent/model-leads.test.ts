import { expect, test } from "vitest";
import { listMemories } from "@/db/chat/memories";
import { setUpScriptedShop } from "../../support/scripted-shop";

const rig = setUpScriptedShop();
const skusOf = ({ cards }) => cards.map(({ sku }) => sku);
/** The model makes one call, and then says 请看卡片. */
const calls = (name: string, input: object) => {
  rig.server.script = ({ messages }) =>
    messages.at(-1).role === "tool" ? { text: "请看卡片。" } : { toolCalls: [{ name, input }] };
};

test.each(["我要真人出镜拍口播", "人工客服几点上班", "不用转人工", "我要退货", "记住我喜欢黑色"])(
  "%s reaches the model, and nothing acts without it",
  async (text) => {
    const reply = await rig.converse().ask(text);
    expect(reply).toMatchObject({ author: "ai", text: "好的。" });
    expect([reply.one("handoff"), reply.one("proposal"), reply.one("order-form")]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  },
);

test.each(["转人工", "找个真人客服", "太慢了，给我转人工！"])("%s needs no model", async (text) => {
  expect((await rig.converse().ask(text)).one("handoff")).toBeDefined();
  expect(rig.server.requests).toEqual([]);
});

test("忘了带电池 deletes no memory", async () => {
  const shopper = rig.converse();
  calls("memory", { action: "add", text: "出门总带电池" });
  await shopper.ask("记住我出门总带电池");
  rig.server.script = () => ({ text: "好的。" });
  await shopper.ask("忘了带电池");
  expect(await listMemories(rig.demo.db, shopper.visitorId)).toHaveLength(1);
});

test("the price of something that the shopper owns is no budget", async () => {
  const shopper = rig.converse();
  await shopper.ask("我有个300块的旧三脚架");
  calls("search_products", { query: "碳纤维三脚架" });
  const reply = await shopper.ask("想换个碳纤维的");
  expect(reply.one("products").nearest).toBeUndefined();
  expect(reply.cards[0].priceCents).toBeGreaterThan(30_000);
});

test("the material has the date and the hits, and draws no conclusion", async () => {
  await rig.converse().ask("有没有婴儿奶粉");
  const [{ system, user }] = rig.server.requests;
  expect(system).toMatch(/在售：.*兔笼[\s\S]*可筛选排序的参数：.*重量/);
  expect(user).toMatch(/"today":"\d{4}-\d\d-\d\d 周."[\s\S]*"products":\[\]/);
  expect(user.replace("有没有", "")).not.toContain("没有");
});

test("the model's search filters, sorts and excludes by a specification", async () => {
  calls("search_products", {
    query: "三脚架",
    spec: "承重8kg以上",
    exclude: "碳纤维",
    sort: "lowest",
    sortBy: "重量",
  });
  const { cards } = await rig.converse().ask("你好");
  expect(cards).not.toEqual([]);
  for (const { title, reason } of cards) {
    expect(title).not.toContain("碳纤维");
    expect(Number(/承重 (\d+)/.exec(reason)?.[1])).toBeGreaterThanOrEqual(8);
  }
});

test("the model's search can lift a budget, change the device and page on", async () => {
  const shopper = rig.converse();
  await shopper.ask("A7M4的兔笼，预算200");
  calls("search_products", { query: "兔笼", maxPrice: 0, device: "FX3" });
  const [card] = (await shopper.ask("朋友的机器呢，贵点没事")).cards;
  expect([card.fit.device, card.priceCents > 20_000]).toEqual(["索尼 FX3", true]);
  calls("search_products", { query: "兔笼", device: "不限" });
  const first = skusOf(await shopper.ask("所有的呢"));
  calls("search_products", { query: "兔笼", device: "不限", more: true });
  const next = skusOf(await shopper.ask("继续"));
  expect([next.length, next.filter((sku) => first.includes(sku))]).toEqual([4, []]);
});

test("the cards become what the reply recommends, in its order and once each, and 第一个 follows them", async () => {
  rig.server.script = () => ({ text: "半包[YL-CG102]更轻，全包[YL-CG101-BK]更稳。首选半包[YL-CG102]。" });
  const shopper = rig.converse();
  const reply = await shopper.ask("A7M4的兔笼");
  expect([reply.text, skusOf(reply)]).toEqual([
    "半包更轻，全包更稳。首选半包。",
    ["YL-CG102", "YL-CG101-BK"],
  ]);
  await shopper.ask("第一个多重");
  expect(rig.server.requests.at(-1).user).toContain('"referredTo":{"sku":"YL-CG102"');
});

test("early cards that the reply passes over are gone", async () => {
  rig.server.script = () => ({ text: "这些都不合适。[无]" });
  expect(await rig.converse().ask("有没有三脚架")).toMatchObject({ text: "这些都不合适。", cards: [] });
});

test("a request that waited for the order's digits may be made again once it is open", async () => {
  const orderNo = "860241731348";
  const propose = { name: "propose_order_change", input: { orderNo, kind: "exchange" } };
  const steps = [propose, { name: "get_order", input: { orderNo, phoneLast4: "5180" } }, propose];
  const shopper = rig.converse();
  await shopper.ask(`${orderNo}要换货`);
  rig.server.script = () => (steps[0] ? { toolCalls: [steps.shift()] } : { text: "请确认。" });
  const reply = await shopper.ask("就是5180那个");
  expect(rig.server.requests.at(-1).toolResults).toHaveLength(3);
  expect(rig.server.requests.at(-1).toolResults[0]).not.toContain("申请单");
  expect(reply.one("proposal").kind).toBe("exchange");
});

test("a kit's part may be named by its standard and its kind", async () => {
  calls("build_kit", { device: "佳能 R6 II", purpose: "监看", include: ["监视器", "HDMI线"] });
  const reply = await rig.converse().ask("配一套");
  expect(
    reply
      .one("kit")
      .items.map(({ title }) => title)
      .join(),
  ).toContain("HDMI");
  expect(rig.server.requests.at(-1).toolResults.join()).not.toContain("没有找到");
});
