import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readHistory } from "@/db/chat/history";
import { shortenRequest } from "@/lib/agent/context/shorten";
import { readTranscript } from "@/lib/chat/transcript";
import { estimateTokens } from "@/lib/models/tokens";
import { createHold } from "../../support/model-server";
import { setUpScriptedShop } from "../../support/scripted-shop";

const rig = setUpScriptedShop();
const estimate = (request) => estimateTokens(JSON.stringify(request));
const LONG_REPLY = "这要看您的拍摄习惯，可以先想想平时怎么用，再慢慢比较。".repeat(4);
const material = {
  systemPrompt: "规则",
  tools: [],
  summary: null,
  question: "问题",
  known: "机型甲",
  memory: "",
  lookups: [],
  steps: [],
};

test("any history, shortened, fits its limit with calls and results paired and the known facts kept", () => {
  const text = fc
    .tuple(fc.constantFrom("字", "word ", "😀", "12,"), fc.nat(700))
    .map(([unit, times]) => unit.repeat(times));
  const call = fc.record({
    id: fc.uuid(),
    name: fc.constant("search_products"),
    input: fc.constant({ query: "甲" }),
    output: text,
  });
  const steps = fc.array(
    fc.record({ thinking: text, calls: fc.array(call, { minLength: 1, maxLength: 3 }) }),
    { maxLength: 3 },
  );
  const message = fc.record({ author: fc.constantFrom("shopper", "ai", "staff", "system"), text, steps });
  const parts = fc.record({
    history: fc.array(message, { maxLength: 20 }),
    summary: text,
    question: text,
    memory: text,
    lookups: fc.array(text, { maxLength: 3 }),
    steps,
  });
  fc.assert(
    fc.property(parts, fc.integer({ min: 800, max: 9000 }), (given, limit) => {
      const request = shortenRequest({ ...material, ...given }, { estimate }, limit);
      expect(estimate(request)).toBeLessThanOrEqual(limit);
      expect(JSON.stringify(request)).toContain("机型甲");
      expect(request.prompt[1].role).toBe("user");
      const idsIn = (index: number, type: string) =>
        [request.prompt[index]?.content ?? []]
          .flat()
          .flatMap((part) => (part.type === type ? part.toolCallId : []));
      for (const index of request.prompt.keys())
        expect(idsIn(index + 1, "tool-result")).toEqual(idsIn(index, "tool-call"));
    }),
    { seed: 20261225, numRuns: 150 },
  );
});

test("old tool results go before any message does", () => {
  const steps = [{ calls: [{ id: "1", name: "search_products", input: {}, output: "旧结果".repeat(500) }] }];
  const history = [
    { author: "shopper", text: "最早的问题", steps: null },
    { author: "ai", text: "最早的回答", steps },
  ];
  const sent = JSON.stringify(shortenRequest({ ...material, history }, { estimate }, 600));
  expect(sent).toMatch(/最早的问题.*最早的回答/);
  expect(sent).not.toContain("旧结果");
});

test("a 100-turn conversation on a 4,096-token model still knows the camera named in turn 1", async () => {
  rig.configure({ toolsets: ["products", "fit", "policies", "orders"] }, { contextWindow: 4096 });
  rig.server.script = () => ({ text: LONG_REPLY });
  const shopper = rig.converse();
  await shopper.ask("我的相机是FX3");
  const questions = [
    "有没有三脚架",
    "保修多久",
    "看看补光灯",
    "天气不错，出去拍点什么好呢".repeat(20),
    "第二个多重",
  ];
  const notices = [];
  for (let turn = 2; turn < 100; turn++)
    notices.push(...(await shopper.ask(questions[turn % questions.length])).all("notice"));
  const last = await shopper.ask("有没有兔笼");

  expect(last.author).toBe("ai");
  expect(last.cards[0].fit).toMatchObject({ device: "索尼 FX3", verdict: "fits" });
  expect(rig.server.requests.at(-1).user).toMatch(/shopperDevice":"索尼 FX3/);
  expect(rig.server.requests).toHaveLength(100);
  for (const { body, toolNames } of rig.server.requests) {
    // The wire's escapes are no tokens.
    const read = JSON.stringify([body.messages, body.tools]).replaceAll('\\"', '"');
    expect(estimateTokens(read) + body.max_tokens).toBeLessThanOrEqual(4096);
    expect(toolNames).toEqual(["search_products", "get_product", "search_policies", "get_order"]);
  }
  expect(notices).toContainEqual(expect.objectContaining({ kind: "fresh-start" }));
  expect((await readTranscript(rig.demo.runtime, shopper.conversationId)).messages).toHaveLength(200);
});

async function talkUntilCompressed(summarize) {
  const writer = { ...rig.server.config, model: "writer" };
  rig.configure({
    models: { main: { ...rig.server.config, contextWindow: 4096 }, writer },
    roles: { default: "main", compression: "writer" },
  });
  rig.server.script = ({ model }) => (model === "writer" ? summarize() : { text: LONG_REPLY });
  const shopper = rig.converse();
  await shopper.ask("我想去拍极光");
  for (let turn = 0; turn < 15; turn++) await shopper.ask("再讲讲吧");
  const summary = async () => (await readHistory(rig.demo.db, shopper.conversationId)).summary;
  return { shopper, summary };
}

test("the compression model writes the summary, and no reply waits for it", async () => {
  const { held, release } = createHold();
  const { shopper, summary } = await talkUntilCompressed(() => ({ hold: held, text: "顾客打算远行。" }));
  expect(await summary()).toBeNull();
  release();
  await vi.waitFor(async () => expect(await summary()).toBe("顾客打算远行。"), 20_000);
  await shopper.ask("你好");
  expect(rig.server.requests.findLast(({ model }) => model !== "writer").prompt).toContain("顾客打算远行。");
});

test("when the compression model fails, the history is shortened by rule", async () => {
  const { summary } = await talkUntilCompressed(() => ({
    http: { status: 402, body: { error: { message: "Insufficient Balance" } } },
  }));
  await vi.waitFor(async () => expect(await summary()).toContain("我想去拍极光"), 20_000);
});

test.each(["/new", "/reset"])("%s starts afresh for any client", async (command) => {
  const shopper = rig.converse();
  await shopper.ask("想买个三脚架，300以内");
  expect((await shopper.ask(command)).one("notice").kind).toBe("new-conversation");
  await shopper.ask("你好");
  expect(rig.server.requests.at(-1).messages.slice(1)).toMatchObject([
    { role: "user", content: expect.stringMatching(/^你好\s*<资料>\s*{"today":"[^"]+"}\s*<\/资料>$/) },
  ]);
});
