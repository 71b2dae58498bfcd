import { expect, test, vi } from "vitest";
import { limitWarnings } from "@/lib/owner/console/limit-warnings";
import { modelFaults } from "../../support/model-faults";
import { createHold, type Script } from "../../support/model-server";
import { openModels, question, serveModel, user } from "../../support/models";
import { rowsOf } from "../../support/rows";

const roles = { default: "main", fallback: ["spare"] };
const refusal = (status, message = "no", headers = {}) => ({
  http: { status, body: { error: { message } }, headers },
});

async function openPair(script: Script, { entry = "config", main = {}, spare = {}, env = {} } = {}) {
  const [first, second] = [await serveModel(script), await serveModel(() => ({ text: "备用的回答。" }))];
  const models = { main: { ...first[entry], ...main }, spare: { ...second.config, ...spare } };
  return { ...openModels({ models, roles }, env), main: first, spare: second };
}

/** A conversation of about `tokens`, which shortens to whatever limit it is given. */
const conversation = (tokens: number) => ({
  prepare: (_model, limit = Infinity) => ({
    tools: [],
    prompt: [user("茶".repeat(Math.min(tokens, limit - 50)))],
  }),
});

test.each(modelFaults)("$name is $reason, and the next model's answer stands alone", async (fault) => {
  const { ask, spare } = await openPair(() => fault.reply, { entry: fault.entry, main: fault.timeouts });
  const reply = await ask();
  expect(reply).toMatchObject({ model: "spare", shown: "备用的回答。", toolCalls: [] });
  expect(reply.failures.at(-1)).toBe(`${fault.reason}:fallback`);
  expect(spare.requests.map(({ prompt }) => prompt)).toEqual(["你是导购。\n有绿茶吗"]);
});

test("a server that is down is passed over, and the chain can run out", async () => {
  const { ask, main, spare } = await openPair(() => ({}));
  await main.close();
  expect(await ask()).toMatchObject({ model: "spare", failures: ["unreachable:fallback"] });
  spare.script = () => refusal(400);
  expect((await ask()).status).toBe("unavailable");
});

test("an empty reply is retried once, with thinking off", async () => {
  const { ask } = await openPair(
    ({ body }) => (body.think === false ? { text: "有。" } : { thinking: "嗯" }),
    { entry: "ollamaConfig" },
  );
  expect(await ask()).toMatchObject({ model: "main", failures: ["empty:retry"] });
});

test("a lone model that dies in mid-reply starts again, with no doubled text", async () => {
  const server = await serveModel(({ index }) => ({
    text: "有的，是龙井。",
    end: index === 0 ? "drop" : undefined,
  }));
  const reply = await openModels({ models: { only: server.config } }).ask();
  expect(reply).toMatchObject({ shown: "有的，是龙井。", failures: ["broken_stream:retry"] });
});

test("a model that failed is not asked again in the same turn", async () => {
  const { ask, main } = await openPair(() => refusal(400));
  const failed = new Set<string>();
  await ask({ failed });
  await ask({ failed });
  expect(main.requests).toHaveLength(1);
});

test("a model with no key is never called, until .env gives it one", async () => {
  const { ask, main, home, profiles } = await openPair(() => ({ text: "好。" }), {
    main: { apiKeyEnv: "MAIN_KEY" },
  });
  expect((await ask()).failures).toEqual(["missing_key:fallback"]);
  expect([main.requests.length, profiles().map(({ name }) => name)]).toEqual([0, ["spare"]]);
  home.write(".env", "MAIN_KEY=secret-1");
  expect((await ask()).model).toBe("main");
  expect(main.requests[0].headers.authorization).toBe("Bearer secret-1");
});

test("a key reaches neither the trace nor another server", async () => {
  const { ask, spare } = await openPair(
    ({ headers }) => refusal(401, `bad key ${headers.authorization.slice(7)}, sk-ab***yz`),
    {
      main: { apiKeyEnv: "MAIN_KEY" },
      env: { MAIN_KEY: "very-secret" },
    },
  );
  expect((await ask()).trace[0].detail).toBe("HTTP 401 bad key ***, ***");
  expect(spare.requests[0].headers.authorization).toBeUndefined();
});

test("roles are explicit: several models have no default, and none compresses unasked", async () => {
  const server = await serveModel();
  const several = openModels({ models: { a: server.config, b: server.config } });
  expect((await several.ask()).status).toBe("unavailable");
  const lone = openModels({ models: { a: server.config } });
  expect([lone.profiles().length, lone.profiles("compression").length, server.requests.length]).toEqual([
    1, 0, 0,
  ]);
});

test.each([
  ["seconds", refusal(429, "slow down", { "retry-after": "120" })],
  ["a date", refusal(429, "slow down", { "retry-after": "Sun, 01 Mar 2026 04:02:00 GMT" })],
  ["the body", { http: { status: 429, body: [{ error: { details: [{ retryDelay: "120s" }] } }] } }],
])("a model rests for as long as it asks in %s", async (_name, reply) => {
  const { ask, clock, main } = await openPair(({ index }) => (index === 0 ? reply : { text: "好。" }));
  await ask();
  clock.now += 119_000;
  expect([(await ask()).failures, main.requests.length]).toEqual([["resting:fallback"], 1]);
  clock.now += 1000;
  expect((await ask()).model).toBe("main");
});

test("repeated failure rests a model, but what one shopper's words cause does not", async () => {
  const { ask, main } = await openPair(() => refusal(400, "data_inspection_failed"));
  for (let turn = 0; turn < 5; turn++) expect((await ask()).failures).toEqual(["moderation:fallback"]);
  main.script = () => ({ text: "半句", end: "drop" });
  for (let turn = 0; turn < 3; turn++) await ask();
  expect((await ask()).failures).toEqual(["resting:fallback"]);
});

test("after a rest one call alone tries the model, and a second failure doubles the rest", async () => {
  const { held, release } = createHold();
  const { ask, clock, main } = await openPair(async ({ index }) =>
    index > 0 ? held.then(() => refusal(429)) : refusal(429),
  );
  await ask();
  clock.now += 20_000;
  const trial = ask();
  await vi.waitUntil(() => main.requests.length === 2, 30_000);
  expect((await ask()).failures).toEqual(["resting:fallback"]);
  release();
  await trial;
  clock.now += 39_000;
  expect((await ask()).failures).toEqual(["resting:fallback"]);
});

test("a 25K conversation passes over an 8K fallback for one that it fits", async () => {
  const [dead, small, large] = [await serveModel(() => refusal(402)), await serveModel(), await serveModel()];
  const reply = await openModels({
    models: { dead: dead.config, small: { ...small.config, contextWindow: 8192 }, large: large.config },
    roles: { default: "dead", fallback: ["small", "large"] },
  }).ask(conversation(25_000));
  expect(reply).toMatchObject({ model: "large", failures: ["balance:fallback", "too_large:fallback"] });
  expect([small.requests.length, large.requests[0].user.length]).toEqual([0, 25_000]);
});

test.each([{ contextWindow: 8192 }, { maxRequestTokens: 6144 }])(
  "it is shortened for %o only when no other is left",
  async (limit) => {
    const { ask, spare } = await openPair(() => refusal(402), { spare: limit });
    expect((await ask(conversation(25_000))).failures).toEqual(["balance:fallback", "too_large:compress"]);
    expect(spare.requests.map(({ user }) => user.length)).toEqual([6094]);
  },
);

test("a request that cannot be shortened enough is never sent", async () => {
  const server = await serveModel();
  const request = { ...question, prompt: [user("茶".repeat(4000))] };
  const reply = await openModels({ models: { a: { ...server.config, contextWindow: 4096 } } }).ask({
    request,
  });
  expect([reply.status, server.requests.length]).toEqual(["unavailable", 0]);
});

test.each([
  ["states its window", "This model's maximum context length is 8192 tokens"],
  ["does not", "the input length exceeds the context length"],
])(
  "a server that overflows and %s gets a shorter request, and is not overflowed again",
  async (_name, message) => {
    const server = await serveModel(({ user }) =>
      user.length > 6200 ? refusal(400, message) : { text: "好。" },
    );
    const { ask } = openModels({ models: { a: server.config } });
    expect((await ask(conversation(12_000))).status).toBe("answered");
    const sent = server.requests.length;
    expect((await ask(conversation(12_000))).status).toBe("answered");
    expect(server.requests).toHaveLength(sent + 1);
  },
);

test("estimates follow reported usage, unless it is implausible", async () => {
  const server = await serveModel(({ index }) => ({
    text: "好。",
    usage: { input: index === 0 ? 10 : 2012, output: 2 },
  }));
  const { ask, profiles } = openModels({ models: { a: server.config } });
  const request = conversation(1000).prepare(undefined);
  await ask({ request });
  expect(profiles()[0].estimate(request)).toBe(1006);
  await ask({ request });
  expect(profiles()[0].estimate(request)).toBe(2012);
});

test("calls beyond maxConcurrent wait and say so, can be stopped, and spill over when the queue is full", async () => {
  const { held, release } = createHold();
  const { ask, main, runtime } = await openPair(() => ({ hold: held, text: "好。" }), {
    main: { maxConcurrent: 1 },
  });
  const stop = new AbortController();
  const running = ask();
  await vi.waitFor(() => expect(main.requests).toHaveLength(1), 10_000);
  const [stopped, ...waiting] = Array.from({ length: 32 }, (_, index) =>
    ask(index ? {} : { signal: stop.signal }),
  );
  await vi.waitFor(() => expect(runtime.models.queued(runtime.config.current())).toBe(32), 10_000);
  expect(await ask()).toMatchObject({ model: "spare", failures: ["queue_full:fallback"] });
  stop.abort();
  expect((await stopped).status).toBe("stopped");
  expect(main.requests.length).toBeLessThanOrEqual(1);
  release();
  expect((await running).events[0].type).toBe("start");
  for (const reply of await Promise.all(waiting))
    expect([reply.events[0].type, reply.model]).toEqual(["queued", "main"]);
});

test("one address may spend half of the day's tokens, and the day turns at the shop's midnight", async () => {
  const server = await serveModel(() => ({ text: "好。", usage: { input: 90, output: 10 } }));
  const { ask, clock, runtime } = openModels({
    models: { a: server.config },
    limits: { tokensPerDay: 200 },
  });
  const statusOf = async (clientAddress) => {
    const { status } = await ask({ clientAddress });
    // No reply waits for its tokens to be recorded.
    const recorded = async () => (await rowsOf(runtime.db, "token_usage")).map(({ spender }) => spender);
    await vi.waitFor(async () => expect(await recorded()).toContain(clientAddress), 10_000);
    return status;
  };
  expect([await statusOf("a"), await statusOf("a")]).toEqual(["answered", "unavailable"]);
  expect(await limitWarnings(runtime)).toEqual([expect.stringContaining("一半")]);
  expect(await statusOf("b")).toBe("answered");
  expect(await limitWarnings(runtime)).toEqual([expect.stringContaining("已经用完")]);
  clock.now = Date.parse("2026-03-01T23:59:59+08:00");
  expect((await ask()).failures).toEqual(["daily_limit:fallback"]);
  clock.now += 1000;
  expect(await statusOf("a")).toBe("answered");
  await expect
    .poll(async () => [...new Set((await rowsOf(runtime.db, "token_usage")).map(({ day }) => day))], {
      timeout: 10_000,
    })
    .toEqual(["2026-03-02"]);
});
