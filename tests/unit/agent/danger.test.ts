import { describe, expect, test } from "vitest";
import { reportsDanger } from "@/lib/agent/danger";
import { alertText } from "@/lib/chat/alerts/send-alert";
import { rowsOf } from "../../support/rows";
import { setUpScriptedShop } from "../../support/scripted-shop";

const rig = setUpScriptedShop();
const alertsOf = async ({ conversationId }) =>
  (await rowsOf(rig.demo.db, "alerts"))
    .filter((row) => row.conversation_id === conversationId)
    .map(({ event }) => JSON.parse(event));

test.each([
  "热水器漏电把人电到了",
  "电池充着充着冒烟了",
  "一股烧焦味 插头都化了",
  "厨房有很重的煤气味",
  "三脚架把孩子手夹破了",
  "插头那里差点起火",
])("%s reports a danger", (text) => expect(reportsDanger(text)).toBe(true));

test.each([
  "防漏电的热水器",
  "这个电池会不会爆炸",
  "有漏电保护吗",
  "有烫伤膏吗",
  "万一起火怎么办",
  "销量爆了的是哪款",
  "带电池吗",
  "水压小也能打着火吧",
])("%s reports none", (text) => expect(reportsDanger(text)).toBe(false));

describe.each([
  ["a model", {}],
  ["none", { models: {} }],
])("with %s", (_, config) => {
  test("a danger gets the owner's notice, no goods and an urgent hand-off, even while staff are awaited", async () => {
    rig.configure({
      ...config,
      handoff: { safetyNotice: "请先断电。" },
      alerts: [{ type: "webhook", urlEnv: "HOOK" }],
    });
    const shopper = rig.converse();
    await shopper.ask("转人工");
    const reply = await shopper.ask("补光灯漏电把人电到了");
    expect(reply).toMatchObject({ cards: [], text: expect.stringMatching(/^请先断电。/) });
    expect(reply.one("handoff").state).toBe("waiting");
    expect(rig.server.requests).toEqual([]);
    await shopper.ask("还在冒烟");
    const alerts = await alertsOf(shopper);
    expect(alerts.map(({ data }) => data.urgent)).toEqual([undefined, true]);
    expect(alertText(alerts[1], rig.demo.runtime.config.current().config.shop)).toMatch(
      /安全问题[\s\S]*漏电/,
    );
  });
});

test.each(["液化气 燃气 补光灯", "烧煤气的补光灯"])("%s only describes goods", async (text) => {
  rig.configure({ models: {} });
  expect((await rig.converse().ask(text)).one("handoff")).toBeUndefined();
});

test("a model can raise a danger that the rules miss, and the early cards go", async () => {
  rig.server.script = () => ({
    toolCalls: [{ name: "request_handoff", input: { reason: "孩子受伤", urgent: true } }],
  });
  expect(await rig.converse().ask("三脚架倒在孩子身上")).toMatchObject({
    cards: [],
    text: expect.stringContaining("120"),
  });
});
