import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { remediesFor } from "@/lib/shop/meaning/remedies";
import { converse } from "../../support/conversation";
import { openDemoRuntime } from "../../support/demo";
import { withImporting } from "../../support/importing";
import { openTestRuntime } from "../../support/runtime";

const demo = await openDemoRuntime();
const INSTALLING = "【安装要求】墙体须为承重墙，离地1.8米。【安装费用】拆旧机80元。";
const home = withImporting(openTestRuntime({ models: {} }));
afterAll(() => {
  demo.close();
  home.close();
});
await home.load(
  "products",
  [
    "商品编码,商品名称,价格,分类,描述,维修说明,常见故障,安装说明",
    "P,护颈记忆枕,99,枕头,承托颈椎，助眠,",
    "S,布艺沙发,1999,沙发,三人位,",
    "C,瓦楞猫抓板,29,猫抓板,磨爪，耐抓，保护家具,",
    "U,折叠晴雨伞,39,雨伞,防晒,",
    `H1,星河 M9 Pro 热水器,1869,热水器,,整机保修6年。,E-03：显示异常。F004：无法排水。,${INSTALLING}`,
    "H2,星河 M9Pro 增容热水器,1899,热水器,,整机保修8年。",
  ].join("\n"),
);
const ask = (text, page?) => converse(home.runtime).ask(text, page);

test("a trouble borrows the words of what would help, and a text like no example borrows none", () => {
  const remedies = remediesFor("脖子又酸又僵");
  expect([...remedies.goods.keys()].slice(0, 3).join()).toContain("颈");
  expect([...remedies.qualities.keys()].slice(0, 3)).toContain("按摩");
  expect([...remedies.shares.values()].reduce((sum, share) => sum + share)).toBeCloseTo(1);
  expect(remediesFor("qwxz").shares.size).toBe(0);
});

test.each([
  ["家里两只猫 沙发都快被挠秃了", "C"],
  ["家里两只猫 想买个沙发", "S"],
  ["每回下雨都淋一身", "U"],
])("on words alone, %s finds what helps or what is wished for", async (text, sku) => {
  expect((await ask(text)).cards[0]?.sku).toBe(sku);
});

test("a well-known trouble that the shop has nothing for gets no guess", async () => {
  expect((await ask("屋里蚊子太多了，咬得一身包")).cards).toEqual([]);
});

test.each(["M9pro保修几年", "买热水器保修几年"])("on its page, %s is about that product", async (text) => {
  const reply = await ask(text, { sku: "H1" });
  expect([reply.text.includes("6年"), reply.text.includes("8年"), reply.cards]).toEqual([true, false, []]);
});

test.each([
  ["E-03是什么意思呀", "显示异常"],
  ["跳了个F004出来", "无法排水"],
  ["安装的时候顺便把旧的拆了要加钱吗", "80元"],
])("on a product's page, %s gets its own passage", async (text, fact) => {
  expect((await ask(text, { sku: "H1" })).text).toContain(fact);
});

test("an answer that was written for a like question says which question that was", async () => {
  await home.load("policies", "问题,答案\n记忆枕刚拆开有股味道正常吗,正常的，通风两天就好。");
  expect((await ask("记忆枕刚拆开有股味道正常吗")).text).toMatch(/^正常的/);
  expect((await ask("刚拆开的记忆枕味道好大，正常不")).text).toContain(
    "店家对「记忆枕刚拆开有股味道正常吗」是这样答复的：正常的",
  );
});

test.each([
  ["到手不喜欢能不要吗", "7天内"],
  ["凑到多少就不用掏快递钱", "99元"],
  ["寄出后路上要多久", "2到4天"],
  ["单纯不想要了 寄回去的钱谁掏", "由您承担"],
  ["电池能托运不", "不能托运"],
  ["活动价买的，报销单据上写哪个数", "实付金额"],
  ["三脚架寄到了我再给钱行不", "货到付款"],
])("%s gets the shop's rule", async (text, rule) => {
  expect((await converse(demo.runtime).ask(text)).text).toContain(rule);
});

test("a trouble with a count in it gets a guess, and no quote", async () => {
  const reply = await converse(demo.runtime).ask("机顶就一个口，收音的插上了打光的就没地方放");
  expect(reply.text).toContain("按您说的情况");
});

test.each(["跟焦器不要了", "棒灯两根，跟焦器一个，加购", "家里只有煤气罐 想看看"])(
  "%s raises no alarm",
  async (text) => {
    expect((await converse(demo.runtime).ask(text)).flags).not.toContain("handoff");
  },
);

test.each(["ZV-E10能用的侧手柄有哪些", "单肩包和双肩包都看看"])(
  "%s is a plain wish, with no guess and no wait for the encoder",
  async (text) => {
    const read = vi.spyOn(demo.runtime.meaning, "read").mockReturnValue(new Promise(() => {}));
    onTestFinished(() => read.mockRestore());
    const reply = await converse(demo.runtime).ask(text);
    expect([reply.cards.length > 0, reply.text.includes("按您说的情况")]).toEqual([true, false]);
  },
);

test.each(["YL-CG101-BK 多少钱", "兔笼要多少钱啊", "补光灯几块钱"])(
  "%s asks for a price, and for no rule",
  async (text) => {
    const reply = await converse(demo.runtime).ask(text);
    expect([reply.cards.length > 0, reply.all("source")]).toEqual([true, []]);
  },
);
