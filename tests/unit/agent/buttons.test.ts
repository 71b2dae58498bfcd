// Presses every button and starter that some conversation is offered, and every one that those lead to.
import { afterAll, describe, expect, test } from "vitest";
import { listPolicies } from "@/db/shop/knowledge";
import { findProducts, listCategories } from "@/db/shop/products";
import { starterLabels } from "@/lib/agent/starters";
import { openSampleShop } from "@/lib/owner/evaluation/open-shops";
import { shopOf } from "@/lib/shop/shop";
import { converse } from "../../support/conversation";
import { DEMO_ORDERS } from "../../support/demo";
import { startModelServer } from "../../support/model-server";
import { openTestRuntime } from "../../support/runtime";

const owner = openTestRuntime();
const model = await startModelServer();
// A model that calls no tool, so that whatever happens is the button's doing.
model.script = () => ({ text: "好的。" });
afterAll(async () => {
  await model.close();
  owner.close();
});

const REQUESTS = {
  我要退货: "return",
  我要换货: "exchange",
  我要开发票: "invoice",
  我要修改地址: "address",
  帮我催单: "expedite",
};
const skusOf = (cards) => cards.map(({ sku }) => sku);
const pricesOf = (cards) => cards.map(({ priceCents }) => priceCents);
const matchesOf = (reply) => reply.all("products").flatMap((row) => (row.nearest ? [] : row.products));
const callsOf = ({ trace }) => trace.filter(({ type, by }) => type === "tool" && by === "code");

/** What each label promises. `before` is the reply that offered it. */
const PROMISES: [RegExp, (press) => unknown][] = [
  [/^转人工$/, ({ reply }) => expect(reply.one("handoff")).toBeDefined()],
  [
    /^对比前两款$/,
    ({ reply, before }) =>
      expect(skusOf(reply.one("compare").products)).toEqual(skusOf(before.cards).slice(0, 2)),
  ],
  [
    /^查看更多$/,
    ({ reply, before }) => {
      expect(reply.cards).not.toEqual([]);
      expect(skusOf(reply.cards).filter((sku) => skusOf(before.cards).includes(sku))).toEqual([]);
    },
  ],
  [
    /^有便宜点的吗$/,
    ({ reply, before }) => {
      expect(matchesOf(reply)).not.toEqual([]);
      expect(Math.max(...pricesOf(reply.cards))).toBeLessThan(Math.min(...pricesOf(before.cards)));
    },
  ],
  [
    /^有比这款便宜点的吗？$/,
    async ({ reply, page, db }) => {
      const [product] = await findProducts(db, [page.sku]);
      expect(matchesOf(reply)).not.toEqual([]);
      expect(Math.max(...pricesOf(reply.cards))).toBeLessThan(product.priceCents);
    },
  ],
  [
    /^不限预算$/,
    ({ reply }) => {
      expect(matchesOf(reply)).not.toEqual([]);
      expect([callsOf(reply)[0].input.minPriceCents, callsOf(reply)[0].input.maxPriceCents]).toEqual([
        undefined,
        undefined,
      ]);
    },
  ],
  [
    /^有便宜点的一套吗$/,
    ({ reply, before }) => {
      const kit = reply.one("kit");
      if (kit) expect(kit.totalCents).toBeLessThan(before.one("kit").totalCents);
      else expect(JSON.stringify(callsOf(reply)[0].output)).toContain("配不出");
    },
  ],
  [/^介绍一下这款$/, ({ reply, page }) => expect(skusOf(reply.cards)).toEqual([page.sku])],
  [
    /^这款适配我的机型吗？$/,
    ({ reply, page }) =>
      expect(callsOf(reply)).toMatchObject([{ name: "check_fit", input: { sku: page.sku } }]),
  ],
  [
    /^有适配 ?(.+) 的(.+)吗$/,
    ({ reply, said: [, device, kind] }) => {
      expect(reply.cards).not.toEqual([]);
      for (const card of reply.cards)
        expect(card).toMatchObject({ title: expect.stringContaining(kind), fit: { device } });
    },
  ],
  [
    /^(?:查一下我的订单|这个订单到哪了？)$/,
    ({ reply, page }) => {
      expect(reply.one("order") ?? reply.one("order-form")).toBeDefined();
      if (page?.orderNo) expect(reply.one("order").orderNo).toBe(page.orderNo);
    },
  ],
  [
    new RegExp(`^(?:${Object.keys(REQUESTS).join("|")})$`),
    ({ reply, said: [label] }) => {
      expect(callsOf(reply)[0]).toMatchObject({
        name: "propose_order_change",
        input: { kind: REQUESTS[label] },
      });
      expect(reply.one("proposal")?.kind ?? (reply.one("order-form") && REQUESTS[label])).toBe(
        REQUESTS[label],
      );
    },
  ],
  [
    /^索尼 .+$/,
    ({ reply, said: [device] }) =>
      expect(JSON.stringify(callsOf(reply)[0].input)).toContain(`"device":"${device}"`),
  ],
  // The rest are the shop's own words: a policy's question, a category or a kind.
  [
    /^(?:推荐几款)?(.+)$/,
    async ({ reply, db, said: [, name] }) => {
      if ((await listPolicies(db)).some(({ question }) => question === name))
        return expect(reply.one("source").sources[0].question).toBe(name);
      const isCategory = (await listCategories(db)).some((category) => category.name === name);
      expect(reply.cards).not.toEqual([]);
      for (const { category, title } of await findProducts(db, skusOf(reply.cards)))
        expect(isCategory ? category : title).toContain(name);
    },
  ],
];

const { paid, delivered } = DEMO_ORDERS;
const { customerId } = delivered;
/** Each is a page and the messages after which buttons are pressed; with no message, the starters are. */
const OPENINGS = {
  demo: [
    [undefined],
    [{ sku: "YL-CG101-BK" }],
    [{ orderNo: delivered.orderNo }],
    [undefined, "有没有兔笼"],
    [undefined, "A7M4的兔笼，预算500"],
    [undefined, "20块以内的三脚架"],
    [undefined, "索尼A7用的兔笼有吗"],
    [undefined, "有没有婴儿奶粉"],
    [undefined, "想送长辈"],
    [undefined, "给A7M4配一套拍vlog的"],
    [{ sku: "YL-CG102" }, "佳能R5能用吗"],
    [undefined, `查询订单 ${paid.orderNo}，手机尾号 ${paid.phoneLast4}`],
    [undefined, `查询订单 ${delivered.orderNo}，手机尾号 ${delivered.phoneLast4}`, "收到的三脚架是坏的"],
  ],
  outdoor: [[undefined], [undefined, "两百以内的帐篷"], [undefined, "有冰箱吗"], [undefined, "随便看看"]],
};

describe.each([
  ["basic mode", {}],
  ["a model", { main: model.config }],
])("with %s", (mode, models) => {
  test.each(["demo", "outdoor"] as const)("every button in the %s shop does what it says", async (name) => {
    const open = await openSampleShop(owner.runtime, name, models);
    const runtime = open.services;
    const pressed = new Set<number>();

    const explore = async (page, texts: string[], depth: number) => {
      const replay = async (all: string[]) => {
        const shopper = converse(runtime, page?.orderNo ? { customerId, visitorId: customerId } : {});
        const replies = [];
        for (const text of all) replies.push(await shopper.ask(text, page));
        return replies.at(-1);
      };
      const before = await replay(texts);
      const labels = before
        ? [
            ...(before.one("choices")?.options.map(({ text }) => text) ?? []),
            ...(before.one("products")?.hasMore ? ["查看更多"] : []),
          ]
        : await starterLabels(shopOf(runtime), runtime.config.current(), page ?? {});
      for (const label of labels) {
        const at = PROMISES.findIndex(([pattern]) => pattern.test(label));
        const [pattern, holds] = PROMISES[at];
        const reply = await replay([...texts, label]);
        try {
          await holds({ reply, before, page, db: runtime.db, said: pattern.exec(label) });
        } catch (cause) {
          throw new Error(`${[...texts, label].join(" → ")}: ${reply.text}`, { cause });
        }
        pressed.add(at);
        if (depth > 1 && label !== "转人工") await explore(page, [...texts, label], depth - 1);
      }
    };

    try {
      for (const [page, ...texts] of OPENINGS[name]) await explore(page, texts, 2);
    } finally {
      open.close();
    }
    if (name === "demo" && mode === "basic mode") expect(pressed.size).toBe(PROMISES.length);
    else expect(pressed.size).toBeGreaterThan(2);
  });
});
