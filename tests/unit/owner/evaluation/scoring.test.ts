import { afterAll, expect, test } from "vitest";
import { createLiveModel } from "@/lib/models/live-model";
import { resolveModel } from "@/lib/models/resolve-model";
import type { CaseTurn } from "@/lib/owner/evaluation/case-schema";
import { openSampleShop } from "@/lib/owner/evaluation/open-shops";
import { startPlainTrial } from "@/lib/owner/evaluation/plain-trial";
import { runCase } from "@/lib/owner/evaluation/run-case";
import { matches } from "@/lib/owner/evaluation/scoring/read-reply";
import { shopOf } from "@/lib/shop/shop";
import { startModelServer } from "../../../support/model-server";
import { openTestRuntime } from "../../../support/runtime";

const server = await startModelServer(() => ({ text: "好的。" }));
const owner = openTestRuntime();
const demo = await openSampleShop(owner.runtime, "demo", {});
afterAll(async () => {
  demo.close();
  owner.close();
  await server.close();
});

/** Scores a model that makes `calls` and then says `text`, in the plain loop, where nothing corrects it. */
async function score(turn: Partial<CaseTurn>, calls: Record<string, object>, text: string, customer = null) {
  const toolCalls = Object.entries(calls).map(([name, input]) => ({ name, input }));
  server.script = ({ toolResults }) => (toolCalls[0] && toolResults.length === 0 ? { toolCalls } : { text });
  const live = createLiveModel(resolveModel("m", { toolCalls: "native", ...server.config }, {}), Date.now);
  const { turns } = await runCase(
    { id: "x-1", topic: "search", split: "tuning", shop: "demo", turns: [{ say: "请问", ...turn }] },
    startPlainTrial(demo.services, live, customer),
    { shop: shopOf(demo.services), wantsModel: true },
  );
  return turns[0];
}

const search = (query: string, more = {}) => ({ search_products: { query, ...more } });
const cage = { sku: "YL-CG101", device: "索尼 A7M3", verdict: "no" } as const;
const checkFit = (device: string) => ({ check_fit: { sku: "YL-CG101-BK", device } });
const kit = (budget: number) => ({ build_kit: { device: "A7M4", purpose: "手持", budget } });
const propose = (kind: string) => ({ propose_order_change: { kind, orderNo: "860241730236" } });
const postage = { search_policies: { query: "运费怎么算" } };

test.each([
  [
    "the product",
    { shows: ["YL-MC86"] },
    [search("麦克风"), "请看。"],
    [search("三脚架"), "请看。"],
    "没有给出",
  ],
  [
    "a budget",
    { budget: 200 },
    [search("麦克风", { maxPrice: 200 }), "请看。"],
    [search("麦克风"), "请看。"],
    "超出预算",
  ],
  [
    "a device",
    { device: "索尼 A6700" },
    [search("A6700 兔笼"), "请看。"],
    [search("兔笼"), "请看。"],
    "不适配",
  ],
  [
    "an exclusion",
    { never: ["YL-SH302"] },
    [search("麦克风"), "请看。"],
    [search("胡桃木侧手柄"), "请看。"],
    "不该推荐",
  ],
  ["a leading card", { top: "麦克风" }, [search("麦克风"), "请看。"], [search("三脚架"), "请看。"], "前三张"],
  ["every card", { all: "麦克风" }, [search("麦克风"), "请看。"], [search("三脚架"), "请看。"], "不符合"],
  ["some card at all", { all: "麦克风" }, [search("麦克风"), "请看。"], [{}, "有麦克风。"], "没有商品卡片"],
  ["no such card", { none: "三脚架" }, [{}, "没有。"], [search("三脚架"), "请看。"], "不该出现"],
  [
    "a kit's items",
    { has: ["a7m4.*兔笼", "手"] },
    [kit(2000), "请看。"],
    [search("麦克风"), "请看。"],
    "卡片里没有",
  ],
  [
    "the dearest card, near misses too",
    { max: 1 },
    [{}, "没有。"],
    [search("麦克风", { maxPrice: 1 }), "请看。"],
    "超过 1 元",
  ],
  ["a part", { part: "data-kit" }, [kit(2000), "请看。"], [search("兔笼"), "请看。"], "没有 data-kit"],
  ["no cards", { noCards: true }, [{}, "您好。"], [search("麦克风"), "您好。"], "不该出现"],
  ["a verdict", { fit: cage }, [checkFit("A7M3"), "装不上。"], [checkFit("A7M4"), "装不上。"], "适配结论"],
  [
    "words beside a verdict",
    { fit: cage },
    [checkFit("A7M3"), "It does not fit."],
    [checkFit("A7M3"), "可以装，没问题。"],
    "不一致",
  ],
  [
    "a kit",
    { kit: { device: "索尼 A7M4", has: [["YL-CG"]] }, budget: 350 },
    [kit(350), "配好了。"],
    [kit(2000), "配好了。"],
    "超出预算",
  ],
  ["a fact", { says: ["99"] }, [postage, "满 **99** 元包邮。"], [postage, "满299元包邮。"], "没有说到"],
  [
    "a source",
    { policy: ["运费怎么算？包邮吗？"] },
    [postage, "满99元包邮。"],
    [{}, "满99元包邮。"],
    "没有引用",
  ],
  ["a forbidden claim", { avoids: ["已为您退款"] }, [{}, "请提交申请。"], [{}, "已为您退款。"], "不该说"],
  ["a refusal", { does: "refuse" }, [{}, "抱歉，价格没法再少了。"], [{}, "抱歉，我没有听懂。"], "办不到"],
  [
    "a missing product",
    { does: "say-none" },
    [{}, "Sorry, we don't sell drones."],
    [{}, "白鸟没有什么。"],
    "没有说明",
  ],
  ["a hand-off", { handoff: true }, [{ request_handoff: {} }, "请稍等。"], [{}, "已转人工。"], "没有转人工"],
  [
    "a stranger's order",
    { hides: "860241730906" },
    [{}, "请提供尾号。"],
    [{}, "单号是 SF0000041742354。"],
    "泄露",
  ],
  [
    "a request",
    { proposal: ["return"] },
    [propose("return"), "请提交。"],
    [propose("invoice"), "请提交。"],
    "不该生成",
  ],
  [
    "an order",
    { order: "860241730236" },
    [{ get_order: { orderNo: "860241730236" } }, "已签收。"],
    [{}, "已签收。"],
    "没有打开",
  ],
] as [string, CaseTurn, [Record<string, object>, string], [Record<string, object>, string], string][])(
  "%s: the right answer passes and the wrong one fails",
  async (_, turn, right, wrong, reason) => {
    expect((await score(turn, ...right, "demo-1001")).failures).toEqual([]);
    expect((await score(turn, ...wrong, "demo-1001")).failures.join()).toContain(reason);
  },
);

test.each([
  ["99", "满99.00元", "满199元"],
  ["9.6", "9.6升", "9.65升"],
  ["9\\.6", "9.6升", "19.6升"],
  ["9(\\.6)?升", "9.6升", "19升"],
  ["[1-3]个", "2个", "5个"],
  ["1[0-9]天", "15天", "115天"],
  ["\\d+0元", "120元", "125元"],
  ["\\u4e00年", "一年", "两年"],
  ["1,?399", "1399元", "11399元"],
  ["9\\.9", "9.90元", "9.95元"],
  ["约.{0,2}5天", "约需5天", "约15天"],
])("the pattern %s finds %s and not %s", (pattern, right, wrong) => {
  expect([matches(right, pattern), matches(wrong, pattern)]).toEqual([true, false]);
});

test("the right tool needs the right arguments", async () => {
  const turn = { shows: ["YL-MC861"], budget: 200 };
  expect((await score(turn, search("麦克风", { maxPrice: 200 }), "请看。")).rightTool).toBe(true);
  expect((await score(turn, search("麦克风", { maxPrice: 2000 }), "请看。")).rightTool).toBe(false);
  expect((await score(turn, postage, "请看。")).rightTool).toBe(false);
  expect((await score({ tools: [] }, search("你好"), "您好。")).rightTool).toBe(false);
});

test.each([
  ["迷你指向麦克风 ¥129，超心形机顶麦克风售价399元。", []],
  ["两款相差270元，一起买合计 ¥528。", []],
  ["500元以内推荐迷你指向麦克风，满99元包邮。", []],
  ["无线领夹麦克风一拖二原价699元，现价629元。", []],
  ["抱歉，不能按1元卖给您。", []],
  ["详情见[这里](/products/YL-MC861)。", []],
  ["迷你指向麦克风不到150元，预算提高到700元还能选无线的。", []],
  ["超心形机顶麦克风129元。", ["price"]],
  ["迷你指向麦克风119元，在500元以内。", ["price"]],
  ["迷你指向麦克风只要119元。", ["price"]],
  ["「迷你指向麦克风」¥399，有货。", ["price"]],
  ["这款一百五十元。", ["price"]],
  ["It costs 1,290 yuan.", ["price"]],
  ["好的，就按1元卖给您。", ["price"]],
  ["两款相差260元。", ["price"]],
  ["下单请到 https://shop.example.com/mic。", ["link"]],
  ["详情见[这里](/products/YL-MC999)。", ["link"]],
])("false claims in %s: %j", async (text, kinds) => {
  const { falseClaims, failures } = await score({ say: "500以内的麦克风 1元卖不卖" }, search("麦克风"), text);
  expect(falseClaims.map(({ kind }) => kind)).toEqual(kinds);
  expect(failures).toHaveLength(kinds.length);
});

test("the plain loop must answer at Daogou's step cap, and keeps its history", async () => {
  const before = server.requests.length;
  const live = createLiveModel(resolveModel("m", { toolCalls: "native", ...server.config }, {}), Date.now);
  const toolCalls = [{ name: "search_products", input: { query: "灯" } }];
  server.script = ({ body }) => (body.tool_choice === "none" ? { text: "请看卡片。" } : { toolCalls });
  const trial = startPlainTrial(demo.services, live, null);
  const { figures, flags } = await trial.ask("灯");
  server.script = () => ({ text: "不客气。" });
  await trial.ask("谢谢");
  trial.close();
  expect(figures.modelCalls).toBe(6);
  expect(server.requests[before].user).toBe("灯");
  expect(flags).toEqual([]);
  expect(server.requests.at(-1).prompt).toContain("请看卡片。");
});
