import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findProducts, listProducts } from "@/db/shop/products";
import { offerOf } from "@/lib/shop/catalog/offer";
import { converse } from "../../support/conversation";
import { openDemoRuntime } from "../../support/demo";

let demo: Awaited<ReturnType<typeof openDemoRuntime>>;
beforeAll(async () => {
  demo = await openDemoRuntime();
});
afterAll(() => demo.close());

const start = (customerId: string | null = null) =>
  converse(demo.runtime, customerId ? { customerId, visitorId: customerId } : {});
const ask = (text: string, page?) => start().ask(text, page);
const prices = ({ cards }) => cards.map(({ priceCents }) => priceCents);

describe("products", () => {
  test("a whole sentence gives fitting cards within budget, and says that this is basic mode", async () => {
    const reply = await ask("我的A7M4想配个兔笼，预算500以内");
    expect(reply.author).toBe("basic");
    expect(reply.text).toContain("基础模式");
    expect(reply.cards.length).toBeGreaterThan(1);
    for (const card of reply.cards)
      expect(card).toMatchObject({ title: expect.stringContaining("兔笼"), fit: { device: "索尼 A7M4" } });
    expect(Math.max(...prices(reply))).toBeLessThanOrEqual(50000);
  });

  test("references follow the last cards: 第二个, 便宜点的, 对比, 查看更多", async () => {
    const shopper = start();
    const { cards } = await shopper.ask("推荐几款三脚架");
    expect((await shopper.ask("对比前两款")).one("compare").products.map(({ sku }) => sku)).toEqual([
      cards[0].sku,
      cards[1].sku,
    ]);
    expect((await shopper.ask("第二个多重")).text).toContain(cards[1].title);
    expect((await shopper.ask("第九个呢")).cards).toEqual([]);

    const lights = start();
    const first = await lights.ask("有没有兔笼");
    const more = await lights.ask("查看更多");
    expect(more.cards.filter(({ sku }) => first.cards.some((card) => card.sku === sku))).toEqual([]);
    expect((await lights.ask("有没有比第一个便宜点的")).text).toContain("没有比");
    await lights.ask("有没有兔笼");
    const cheaper = await lights.ask("便宜点的");
    expect(Math.max(...prices(cheaper))).toBeLessThan(first.cards[0].priceCents);
    expect(cheaper.cards[0].title).toContain("兔笼");
  });

  test("这个 on a product page is that product, by SKU or by address", async () => {
    expect((await ask("这个多少钱", { sku: "YL-CG102" })).text).toContain("¥189");
    expect((await ask("有货吗", { url: "http://shop.example/products/YL-CG120?from=ad" })).text).toContain(
      "缺货",
    );
  });

  test("the dearest is the dearest of the whole catalogue, in text and card", async () => {
    const listed = (await listProducts(demo.db, { limit: 1000 })).filter((product) => product.listed);
    const top = Math.max(...listed.map((product) => offerOf(product, Date.now()).priceCents));
    const reply = await ask("最贵的是哪个");
    expect(reply.cards[0].priceCents).toBe(top);
    expect(reply.text).toContain(reply.cards[0].title);
  });

  test("a budget below every price is named as the failed condition, with the nearest product", async () => {
    const shopper = start();
    const reply = await shopper.ask("20块以内的三脚架");
    expect(reply.one("products").nearest).toContain("20");
    expect(reply.text).toContain(`最接近的是「${reply.cards[0].title}`);
    expect((await shopper.ask("不限预算")).one("products").nearest).toBeUndefined();
  });

  test("a number in the attributes orders or bounds a search", async () => {
    const valuesOf = async (text: string) =>
      (await ask(text)).cards.map(({ reason }) => Number.parseFloat(reason.slice(3)));
    const weights = await valuesOf("哪款侧手柄最轻");
    expect(weights.length).toBeGreaterThan(1);
    expect(weights).toEqual(weights.toSorted((a, b) => a - b));
    expect(Math.min(...(await valuesOf("承重8公斤以上的三脚架")))).toBe(8);
    expect((await ask("承重900kg以上的三脚架")).one("products").nearest).toContain("承重");
  });

  test("two kinds of goods both get cards, and goods on sale can be asked for", async () => {
    const titles = (await ask("Z6II需要电池和充电器")).cards.map(({ title }) => title);
    expect([titles[0], titles.at(-1)]).toEqual([
      expect.stringContaining("相机电池"),
      expect.stringContaining("充电器"),
    ]);
    const { cards } = await ask("有打折的商品吗");
    expect(cards.map(({ priceCents, listPriceCents }) => priceCents < listPriceCents)).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  test.each([
    ["出去爬山想带个轻便的脚架 给点建议呗", "三脚架"],
    ["给小孩录网课 桌上摆啥灯好", "灯"],
  ])("goods named in a chatty sentence are found: %s", async (text, kind) => {
    expect((await ask(text)).cards[0].title).toContain(kind);
  });

  test("what the shop does not sell gets no cards and is recorded", async () => {
    expect(await ask("有没有婴儿奶粉")).toMatchObject({ cards: [], flags: ["no_result"] });
  });

  test("a vague need gets one question, not two", async () => {
    const shopper = start();
    const asked = await shopper.ask("想送长辈");
    expect([asked.cards, asked.text.match(/？/g)]).toEqual([[], ["？"]]);
    expect((await shopper.ask("你随便推荐吧")).cards.length).toBeGreaterThan(0);
  });
});

describe("fit and kits", () => {
  test("after a product that does not fit, asking for one that does finds it", async () => {
    const shopper = start();
    await shopper.ask("这个能装R7吗", { sku: "YL-CG102" });
    const { cards } = await shopper.ask("那给我找个能装的");
    expect(cards[0]).toMatchObject({ title: expect.stringContaining("兔笼"), fit: { device: "佳能 R7" } });
  });

  test("a fit question asks for the device once, then gives the verdict", async () => {
    const shopper = start();
    expect((await shopper.ask("这款适配我的机型吗？", { sku: "YL-CG102" })).text).toContain("什么机型");
    expect((await shopper.ask("佳能R5", { sku: "YL-CG102" })).one("fit")).toMatchObject({
      sku: "YL-CG102",
      device: "佳能 R5",
      verdict: "no",
    });
  });

  test.each(["A7M4轻量半包兔笼能装在佳能R5上吗", "我的佳能R5能用A7M4轻量半包兔笼吗"])(
    "the product's own device is not the shopper's: %s",
    async (text) => {
      expect((await ask(text)).one("fit")).toMatchObject({ sku: "YL-CG102", device: "佳能 R5" });
    },
  );

  test("an ambiguous device gets buttons, and the answer resumes the question", async () => {
    const shopper = start();
    const { options } = (await shopper.ask("索尼A7用的兔笼有吗")).one("choices");
    expect(options.length).toBeGreaterThan(1);
    expect((await shopper.ask(options[0].text)).cards[0]).toMatchObject({
      title: expect.stringContaining("兔笼"),
      fit: { device: options[0].text },
    });
  });

  test("asking about another device does not change the shopper's own", async () => {
    const shopper = start();
    await shopper.ask("我的A7M4想配个兔笼");
    expect((await shopper.ask("第一个能装FX3吗")).one("fit").device).toBe("索尼 FX3");
    expect((await shopper.ask("那A7S3呢")).one("fit").device).toBe("索尼 A7S3");
    expect((await shopper.ask("有没有电池")).cards[0].fit.device).toBe("索尼 A7M4");
  });

  test("再便宜点 after a kit gives a cheaper kit", async () => {
    const shopper = start();
    const first = (await shopper.ask("给我的A7M4配一套手持")).one("kit");
    expect((await shopper.ask("再便宜点")).one("kit").totalCents).toBeLessThan(first.totalCents);
  });

  test("a kit's total is the sum of its parts, within the budget", async () => {
    const kit = (await ask("一千以内给我的A7M4配一套手持")).one("kit");
    expect(kit.totalCents).toBe(kit.items.reduce((sum, { priceCents }) => sum + priceCents, 0));
    expect(kit.totalCents).toBeLessThanOrEqual(100000);
    const parts = await findProducts(
      demo.db,
      kit.items.map(({ sku }) => sku),
    );
    expect(parts.map(({ category }) => category)).toContain("兔笼");
  });
});

describe("service", () => {
  test.each([
    "你好",
    "好的谢谢",
    "支持七天无理由退货吗",
    "我买的三脚架怎么还没到",
    "收到的补光灯是坏的",
    "电池能带上飞机吗",
    "能便宜点吗",
  ])("%s gets no product cards", async (text) => {
    expect((await ask(text)).cards).toEqual([]);
  });

  test("a policy answer names its source", async () => {
    const reply = await ask("退货运费谁出？");
    expect(reply.one("source").sources[0].question).toBe("退货运费谁承担？");
    expect(reply.text).toContain("退货运费谁承担？");
  });

  test("a request waits for the order, and a typed 好的 only points to the button", async () => {
    const shopper = start();
    expect((await shopper.ask("我要退货")).one("order-form")).toBeDefined();
    expect((await shopper.ask("860241730236 2468")).one("proposal")).toMatchObject({
      kind: "return",
      state: "proposed",
    });
    const agreed = await shopper.ask("好的");
    expect(agreed.text).toContain("点击按钮");
    expect(agreed.one("proposal").state).toBe("proposed");
  });

  test.each([
    ["帮我取消这个订单", "cancel"],
    ["地址填错了", "address"],
    ["帮我催一下", "expedite"],
    ["我要开发票", "invoice"],
  ])("a signed-in shopper picks the order for %s", async (text, kind) => {
    const shopper = start("demo-1001");
    expect((await shopper.ask(text)).one("order-list").orders.length).toBeGreaterThan(1);
    expect((await shopper.ask("查询订单 860241730128")).one("proposal").kind).toBe(kind);
  });

  test("naming an item picks the one order that holds it", async () => {
    expect((await start("demo-1001").ask("我的碳纤维三脚架到哪了")).one("order").orderNo).toBe(
      "860241730236",
    );
  });

  test.each(["转人工", "人工", "我要找真人客服", "能不能让你们老板来", "轉人工", "不想跟机器人说话"])(
    "%s reaches a person",
    async (text) => {
      expect((await ask(text)).one("handoff")).toBeDefined();
    },
  );

  test.each(["不用转人工", "你是人工智能吗", "你是真人吗", "人工客服几点上班", "有人工草坪吗"])(
    "%s does not",
    async (text) => {
      expect((await ask(text)).all("handoff")).toEqual([]);
    },
  );
});
