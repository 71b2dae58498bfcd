import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { listUnfinished } from "@/db/chat/unfinished-replies";
import { Sqlite } from "@/db/sqlite/driver";
import * as answering from "@/lib/agent/answer-turn";
import * as compressing from "@/lib/agent/context/compress";
import type { Turn, TurnReport } from "@/lib/agent/types";
import { stopReplies } from "@/lib/chat/live-replies";
import { startTrial } from "@/lib/chat/trial";
import { createHold } from "../../support/model-server";
import { ON_FILES } from "../../support/postgres";
import { openRoutes } from "../../support/routes";
import { followReply, refusalOf, textOf } from "../../support/shopper";

const REPORT: TurnReport = { author: "ai", model: "m", state: {}, steps: [], trace: [], flags: [], gaps: [] };

function agent(write: (turn: Turn) => unknown, report: Partial<TurnReport> = {}) {
  vi.mocked(answering.answerTurn).mockImplementation(async (turn) => {
    await write(turn);
    return { ...REPORT, ...report };
  });
}

/** An agent that says 前半， and waits for the test or for Stop before it says 后半。 */
function pausingAgent() {
  const { held, release } = createHold();
  agent(async ({ reply, signal }) => {
    reply.text("前半，");
    await Promise.race([held, new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    reply.text("后半。");
  });
  return release;
}

const choices = (label: string) =>
  ({ type: "data-choices", id: "c", data: { options: [{ label, text: label }] } }) as const;

// Spies, which can be undone: test files share their modules.
afterEach(() => void vi.restoreAllMocks());
beforeEach(() => {
  vi.spyOn(answering, "answerTurn").mockResolvedValue(REPORT);
  vi.spyOn(compressing, "compressAfterReply").mockResolvedValue(null);
  agent(({ reply, message }) => reply.text(`答：${message.text}`));
});

test("a reply is stored as the shopper saw it, with its figures", async () => {
  const { shopper, rows, clock, runtime } = openRoutes({ thinking: "show" });
  const call = {
    type: "model",
    model: "m",
    inputTokens: 100,
    outputTokens: 7,
    cost: 0.25,
    ms: 1,
    at: 0,
  } as const;
  agent(
    ({ reply }) => {
      reply.status("正在查找商品…");
      clock.time += 10;
      reply.show({ type: "data-order-form", data: {} });
      reply.show(choices("旧"));
      clock.time += 20;
      reply.thinking("想一想");
      clock.time += 300;
      reply.text("作废的话");
      reply.reset();
      clock.time += 5;
      reply.text("留下");
      reply.show(choices("新"));
      reply.text("的话");
    },
    {
      trace: [call, call],
      flags: ["no_result"],
      gaps: [{ kind: "no_result", query: "茶" }],
      state: { focus: "A" },
    },
  );
  const visitor = await shopper();
  const reply = await visitor.ask("你好");

  const [, stored] = (await visitor.transcript()).messages;
  expect(reply.text).toBe("留下的话");
  expect(stored.metadata).toEqual({ ...reply.metadata, thinkingMs: 300, status: "complete" });
  expect(stored.parts).toEqual([
    { type: "data-order-form", data: {} },
    choices("新"),
    { type: "reasoning", text: "想一想" },
    { type: "text", text: "留下的话" },
  ]);
  expect(await rows("turns")).toMatchObject([
    { first_card_ms: 10, first_thinking_ms: 30, first_answer_ms: 335, total_ms: 335 },
  ]);
  expect(await rows("turns")).toMatchObject([
    {
      model_calls: 2,
      input_tokens: 200,
      output_tokens: 14,
      cost: 0.5,
      config_version: runtime.config.current().version,
    },
  ]);
  expect(await rows("flags")).toMatchObject([{ flag: "no_result" }]);
  expect(await rows("gaps")).toMatchObject([{ query: "茶" }]);
  expect(await rows("conversations")).toMatchObject([{ title: "你好", state: '{"focus":"A"}' }]);
});

test("thinking text stays on the server unless the owner shows it", async () => {
  const visitor = await openRoutes({ thinking: "indicator" }).shopper();
  agent(({ reply }) => [reply.thinking("内部想法"), reply.text("好的")]);
  const { chunks } = await visitor.ask("你好");
  expect(chunks.map(({ type }) => type)).toContain("reasoning-start");
  expect(JSON.stringify([chunks, await visitor.transcript()])).not.toContain("内部想法");
});

test("the same message twice is one turn, at once, in mid-reply or afterwards", async () => {
  const visitor = await openRoutes().shopper();
  const release = pausingAgent();
  const [first, twin] = await Promise.all([1, 2].map(() => visitor.start("你好", { id: "m1" })));
  await first.until("text-delta");
  const late = await visitor.start("你好", { id: "m1" });
  release();
  const replies = await Promise.all([first, twin, late].map((reply) => reply.end()));
  replies.push(await visitor.ask("你好", { id: "m1" }));

  expect(replies.map(({ text }) => text)).toEqual(Array(4).fill("前半，后半。"));
  expect(answering.answerTurn).toHaveBeenCalledOnce();
  expect((await visitor.transcript()).messages).toHaveLength(2);
});

test("a reply outlives its request and resumes from its start", async () => {
  const { shopper } = openRoutes();
  const visitor = await shopper();
  const release = pausingAgent();
  await (await (await visitor.start("你好")).until("text-delta")).leave();
  expect((await visitor.transcript()).messages.map(({ metadata }) => metadata.status)).toEqual([
    "complete",
    "streaming",
  ]);

  const stranger = await shopper({ conversationId: visitor.conversationId });
  for (const attempt of [stranger.resume(), stranger.stop(), stranger.post("你好")]) {
    expect(await refusalOf(attempt)).toBe("404 not_found");
  }
  const resumed = followReply(await visitor.resume());
  release();
  expect((await resumed.end()).text).toBe("前半，后半。");
  expect((await visitor.resume()).status).toBe(204);
});

test("Stop keeps what was said, and the message behind it is still answered", async () => {
  const visitor = await openRoutes().shopper();
  const release = pausingAgent();
  const first = await (await visitor.start("一")).until("text-delta");
  const second = await visitor.start("二");
  await visitor.stop();
  release();
  expect((await first.end()).metadata.status).toBe("stopped");
  await second.end();
  expect((await visitor.transcript()).messages.map(textOf)).toEqual(["一", "前半，", "二", "前半，后半。"]);
});

test("a conversation's turns run one at a time, and only so many may wait", async () => {
  const { shopper } = openRoutes();
  const visitor = await shopper();
  const release = pausingAgent();
  const replies = [];
  for (const text of "一二三四五") replies.push(await visitor.start(text));
  expect(await refusalOf(visitor.post("六"))).toBe("429 too_many_pending");
  expect(answering.answerTurn).toHaveBeenCalledOnce();
  release();
  await Promise.all(replies.map((reply) => reply.end()));
  expect(vi.mocked(answering.answerTurn).mock.calls.map(([turn]) => turn.message.text)).toEqual([
    ..."一二三四五",
  ]);
});

test("an interrupted reply is answered anew in its place", async () => {
  const { shopper, runtime, rows } = openRoutes();
  const visitor = await shopper();
  const release = pausingAgent();
  const cut = await (await visitor.start("你好", { id: "m1" })).until("text-delta");
  await stopReplies(runtime.chat.replies.all(), "interrupted");
  expect((await cut.end()).metadata.status).toBe("interrupted");
  expect(await listUnfinished(runtime.db)).toEqual([]);

  release();
  await visitor.ask("你好", { id: "m1" });
  expect((await visitor.transcript()).messages.map(textOf)).toEqual(["你好", "前半，后半。"]);
  expect(await rows("turns")).toHaveLength(1);
});

test.each([
  ["throws", ({ reply, message }) => [reply.text("半句"), JSON.parse(`${message.text}`)]],
  ["says nothing", ({ reply }) => [reply.thinking(""), reply.text(" \n")]],
])("an agent that %s still ends in a sentence and a flag, and the log holds no text", async (_, write) => {
  const { shopper, rows, logged } = openRoutes();
  agent(write);
  const reply = await (await shopper()).ask("我的秘密\n    at 我的地址");
  expect(reply.text).toMatch(/^抱歉/);
  expect(reply.metadata.status).toBe("complete");
  expect(await rows("flags")).toMatchObject([{ flag: "error" }]);
  expect(logged.join()).toContain('"msg":"turn"');
  expect(logged.join()).not.toMatch(/秘密|地址/);
});

test("compression follows the reply, holds up no later turn, and joins the trace", async () => {
  const { shopper, rows } = openRoutes();
  const { held, release } = createHold();
  const entry = { type: "compression", model: null, tokensBefore: 9, tokensAfter: 3 } as const;
  vi.mocked(compressing.compressAfterReply).mockReturnValueOnce(held.then(() => entry));
  const visitor = await shopper();
  await visitor.ask("一");
  await vi.waitFor(() => expect(compressing.compressAfterReply).toHaveBeenCalled());
  await visitor.ask("二");
  release();
  await vi.waitFor(async () => expect(JSON.parse((await rows("traces"))[0].events)).toMatchObject([entry]));
});

test("a locked database gives 503 while other requests are served, and a short lock only delays", async () => {
  const { shopper, home } = openRoutes({}, ON_FILES);
  const visitor = await shopper();
  await visitor.ask("一");
  const other = new Sqlite(join(home.path, "chat.db")).exec("BEGIN IMMEDIATE");
  onTestFinished(() => void other.close());

  const refused = visitor.post("二", { id: "m2" });
  expect(await Promise.race([refused, visitor.transcript()])).toHaveProperty("messages");
  expect((await refused).headers.get("retry-after")).toBe("5");
  expect(await refusalOf(refused)).toBe("503 storage_locked");

  const delayed = visitor.ask("二", { id: "m2" });
  setTimeout(() => other.exec("ROLLBACK"), 100);
  expect((await delayed).text).toBe("答：二");
});

test("a full disk gives 503, and a reply that could not be stored can be asked for again", async () => {
  const { shopper, db } = openRoutes({}, ON_FILES);
  const visitor = await shopper();
  const limitPages = (pages: number) => db.chat.execute(`PRAGMA max_page_count = ${pages}`, [], "get");
  agent(({ reply }) => [limitPages(1), reply.text("长".repeat(9000))]);
  const unsaved = await visitor.ask("你好", { id: "m1" });
  expect(unsaved.chunks.at(-2).type).toBe("error");
  expect((await visitor.transcript()).messages[1].metadata.status).toBe("interrupted");
  expect(await refusalOf(visitor.post("长".repeat(2000)))).toBe("503 storage_unwritable");

  await limitPages(1_000_000);
  agent(({ reply }) => reply.text("好了"));
  await visitor.ask("你好", { id: "m1" });
  expect((await visitor.transcript()).messages.map(textOf)).toEqual(["你好", "好了"]);
});

test("deleting a conversation in mid-reply leaves nothing of it", async () => {
  const { shopper, rows } = openRoutes();
  const visitor = await shopper();
  pausingAgent();
  await (await visitor.start("你好")).until("text-delta");
  expect((await (await visitor.request("GET", "/api/chat")).json()).conversations).toMatchObject([
    { title: "你好" },
  ]);
  expect((await visitor.request("DELETE", visitor.path)).status).toBe(204);
  expect(
    (await Promise.all(["conversations", "messages", "turns", "transcript_index"].map(rows))).flat(),
  ).toEqual([]);
});

test("a thumbs down flags the conversation until it is withdrawn", async () => {
  const { shopper, rows } = openRoutes();
  const visitor = await shopper();
  await visitor.ask("你好", { id: "m1" });
  const messageId = (await visitor.transcript()).messages[1].id;
  const rate = (body) => visitor.request("POST", `${visitor.path}/feedback`, { messageId, ...body });

  await rate({ rating: "down", reason: "答非所问" });
  expect((await rows("messages"))[1]).toMatchObject({ rating: "down", rating_reason: "答非所问" });
  expect(await rows("flags")).toMatchObject([{ flag: "thumbs_down" }]);
  await rate({ rating: null });
  expect(await rows("flags")).toEqual([]);
  expect(await refusalOf(rate({ messageId: "m1", rating: "up" }))).toBe("404 not_found");
});

test("a trial has a history of its own and leaves no record", async () => {
  const { runtime, rows } = openRoutes({ alerts: [{ type: "wecom", urlEnv: "ROBOT" }] });
  agent(async (turn) => turn.reply.show({ type: "data-handoff", data: await turn.requestHandoff("试试") }));
  const trial = await startTrial(runtime, { model: null });
  await trial.ask("一");
  const { message } = await trial.ask("二");
  trial.close();
  expect(message.parts).toMatchObject([{ data: { state: "waiting" } }]);
  expect(answering.answerTurn).toHaveBeenLastCalledWith(
    expect.objectContaining({
      model: null,
      environment: "playground",
      message: expect.objectContaining({ seq: 3 }),
    }),
  );
  expect((await Promise.all(["visitors", "messages", "handoffs", "alerts"].map(rows))).flat()).toEqual([]);
});
