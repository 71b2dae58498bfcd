import { describe, expect, test } from "vitest";
import { createHold } from "../../support/model-server";
import { choice, event } from "../../support/model-wires";
import { openModels, question, serveModel, user } from "../../support/models";

const search = { name: "search_products", input: { query: "绿茶" } };

function afterCall({ id = "c1", thinking = "要先查", providerOptions = undefined } = {}) {
  const call = { toolCallId: id, toolName: search.name };
  return [
    {
      role: "assistant",
      content: [
        ...(thinking ? [{ type: "reasoning", text: thinking }] : []),
        { type: "text", text: "我查一下。" },
        { type: "tool-call", ...call, input: search.input, providerOptions },
      ],
    },
    {
      role: "tool",
      content: [{ type: "tool-result", ...call, output: { type: "text", value: "龙井 ¥99" } }],
    },
  ];
}
const continued = (...messages) => ({ ...question, prompt: [...question.prompt, ...messages] });

describe.each(["config", "ollamaConfig"])("through %s", (wire) => {
  test("streams thinking and text, and traces usage and cost in cents", async () => {
    const usage = { input: 2000, output: 500 };
    const server = await serveModel(() => ({
      thinking: "想一想。",
      text: "有的，龙井😀。",
      usage,
      cutBytes: [7],
    }));
    const reply = await openModels({
      models: { a: { ...server[wire], price: { input: 2, output: 8 } } },
    }).ask();
    expect(reply).toMatchObject({
      model: "a",
      thinking: "想一想。",
      text: "有的，龙井😀。",
      shown: "有的，龙井😀。",
    });
    expect(reply.trace).toMatchObject([{ type: "model", inputTokens: 2000, outputTokens: 500, cost: 0.8 }]);
  });

  test("passes the first delta and the words after each sentence at once, and merges the rest", async () => {
    const [first, second] = [createHold(), createHold()];
    const text = ["这", first.held, ..."款很好。推", second.held, ..."荐给您。"];
    const server = await serveModel(() => ({ text }));
    const onEvent = ({ delta }) =>
      delta === "这" ? first.release() : delta?.endsWith("推") && second.release();
    const { events, shown } = await openModels({ models: { a: server[wire] } }).ask({ onEvent });
    expect(shown).toBe("这款很好。推荐给您。");
    expect(events.filter(({ type }) => type === "text").length).toBeLessThan(6);
  });

  test("repairs a call's arguments", async () => {
    const input = JSON.stringify(JSON.stringify({ query: "绿茶", maxPrice: "300", sort: null }));
    const server = await serveModel(() => ({ toolCalls: [{ ...search, input }] }));
    const { toolCalls } = await openModels({ models: { a: server[wire] } }).ask();
    expect(toolCalls).toEqual([{ id: "call_0_0", ...search, input: { query: "绿茶", maxPrice: 300 } }]);
  });

  test("Stop closes the connection and blames no model", async () => {
    const stop = new AbortController();
    const server = await serveModel(() => ({ text: "您好，", end: "stall" }));
    const onEvent = ({ type }) => type === "text" && stop.abort();
    const reply = await openModels({ models: { a: server[wire] } }).ask({ signal: stop.signal, onEvent });
    expect(reply).toMatchObject({ status: "stopped", failures: [], trace: [{ type: "model" }] });
    expect(await server.requests[0].abandoned).toBe(true);
  });

  test("speaks the Hermes protocol in both directions", async () => {
    const text = '<tool_call>{"name":"search_products","arguments":{"query":"红茶"}}</tool_call>';
    const server = await serveModel(() => ({ text: `${text}<tool_response>1元</tool_response>只要1元` }));
    const models = openModels({ models: { a: { ...server[wire], toolCalls: "hermes" } } });
    const reply = await models.ask({ request: continued(...afterCall()) });
    expect(reply).toMatchObject({ shown: "", toolCalls: [{ name: search.name, input: { query: "红茶" } }] });
    const [{ body, system, messages }] = server.requests;
    expect(body.tools).toBeUndefined();
    expect(system).toMatch(/^你是导购。[\s\S]*<tools>\n.*search_products/);
    expect(messages.slice(2)).toEqual([
      { role: "assistant", content: expect.stringContaining('<tool_call>\n{"name":"search_products"') },
      { role: "user", content: expect.stringMatching(/^<tool_response>\n.*龙井/) },
    ]);
  });

  test("a model that calls a tool when it must answer is asked again without tools", async () => {
    const server = await serveModel(({ toolNames }) =>
      toolNames.length > 0 ? { text: "我再查查。", toolCalls: [search] } : { text: "龙井 ¥99。" },
    );
    const request = { ...continued(...afterCall()), answerOnly: true };
    const reply = await openModels({ models: { a: server[wire] } }).ask({ request });
    expect(reply).toMatchObject({ shown: "龙井 ¥99。", toolCalls: [] });
    const [first, second] = server.requests;
    expect(first.body.tool_choice === "none" || first.prompt.includes("不要再调用工具")).toBe(true);
    expect(second.user).toContain("龙井 ¥99");
  });

  test("after one late </think>, the model's text is held until its closer", async () => {
    const server = await serveModel(() => ({ text: "顾客要绿茶，推荐龙井。</think>\n\n有龙井。" }));
    const models = openModels({ models: { a: server[wire] } });
    const [first, second] = [await models.ask(), await models.ask()];
    expect(first.events).toContainEqual({ type: "reset" });
    expect(second.events).not.toContainEqual({ type: "reset" });
    for (const reply of [first, second]) {
      expect(reply).toMatchObject({ shown: "有龙井。", thinking: "顾客要绿茶，推荐龙井。" });
    }
    server.script = () => ({ text: "这次没有思考。" });
    expect((await models.ask()).shown).toBe("这次没有思考。");
  });
});

test("Ollama gets its window, no truncation, limits in words, and calls without their preamble", async () => {
  const server = await serveModel();
  await openModels({ models: { a: server.ollamaConfig }, thinking: "off" }).ask({
    request: continued(...afterCall()),
  });
  const [{ body }] = server.requests;
  expect(body).toMatchObject({ truncate: false, shift: false, think: false, options: { num_ctx: 32768 } });
  expect(body.tools[0].function.parameters.properties.maxPrice.description).toBe("元（最小1）");
  expect(body.messages.slice(2)).toMatchObject([
    { content: "", thinking: "要先查", tool_calls: [{ function: { arguments: search.input } }] },
    { role: "tool", tool_name: search.name, content: "龙井 ¥99" },
  ]);
});

test.each([
  ["ollama", { reasoning_effort: "none", temperature: 0.6 }],
  ["llama.cpp", { chat_template_kwargs: { enable_thinking: false } }],
  ["vllm", { chat_template_kwargs: { enable_thinking: false } }],
  ["deepseek", { thinking: { type: "disabled" } }],
  ["dashscope", { enable_thinking: false }],
  ["openrouter", { reasoning: { effort: "none" } }],
  ["gemini", { reasoning_effort: "none" }],
])("the %s preset sends its own switch, and only when thinking is off", async (preset, fields) => {
  const server = await serveModel();
  for (const thinking of ["off", "show"])
    await openModels({ models: { a: { ...server.config, preset } }, thinking }).ask();
  expect(server.requests[0].body).toMatchObject(fields);
  expect(server.requests[1].body).not.toMatchObject(fields);
});

test.each([
  ["deepseek", ["要先查", "", "要先查"]],
  ["vllm", [undefined, undefined, "要先查"]],
  ["gemini", [undefined, undefined, undefined]],
])("the %s preset replays reasoning by its rule", async (preset, expected) => {
  const server = await serveModel();
  const request = continued(
    ...afterCall(),
    ...afterCall({ id: "c2", thinking: "" }),
    user("还有吗"),
    ...afterCall({ id: "c3" }),
  );
  await openModels({ models: { a: { ...server.config, preset } } }).ask({ request });
  const steps = server.requests[0].messages.filter((message) => message.tool_calls);
  expect(steps.map((message) => message.reasoning_content)).toEqual(expected);
});

test("a thought signature is echoed to the model that made it, and to no other", async () => {
  const server = await serveModel(() => ({ toolCalls: [{ ...search, signature: "signed" }] }));
  const models = openModels({ models: { a: server.config, b: server.config } });
  const { toolCalls } = await models.ask({ use: { name: "a" } });
  const request = continued(...afterCall({ providerOptions: toolCalls[0].providerMetadata }));
  for (const name of ["a", "b"]) await models.ask({ use: { name }, request });
  const echoed = server.requests.slice(1).map(({ messages }) => messages[2].tool_calls[0].extra_content);
  expect(echoed).toEqual([{ google: { thought_signature: "signed" } }, undefined]);
});

test.each([
  [
    "arguments as an object",
    { raw: choice({ tool_calls: [{ function: { name: search.name, arguments: search.input } }] }) },
  ],
  ...[{}, { name: search.name }].map((again) => [
    `whole arguments streamed again with ${JSON.stringify(again)}`,
    {
      toolCalls: [search],
      raw: choice({
        tool_calls: [{ index: 0, function: { ...again, arguments: JSON.stringify(search.input) } }],
      }),
    },
  ]),
  [
    "one JSON document in place of a stream",
    {
      http: {
        status: 200,
        body: {
          choices: [
            {
              finish_reason: "stop",
              message: { tool_calls: [{ function: { name: search.name, arguments: '{"query":"绿茶"}' } }] },
            },
          ],
        },
      },
    },
  ],
  [
    "a finish with no [DONE]",
    { toolCalls: [search], raw: choice({}, "stop") + event({ choices: null }), end: "drop" },
  ],
])("reads %s", async (_name, reply) => {
  const server = await serveModel(() => reply);
  expect(await openModels({ models: { a: server.config } }).ask()).toMatchObject({
    toolCalls: [search],
    failures: [],
  });
});

test("the pieces of calls are told apart, interleaved or with no index", async () => {
  const piece = (index, text, name?) =>
    choice({ tool_calls: [{ index, function: { name, arguments: text } }] });
  const opened = (index) => piece(index, '{"query":', search.name);
  const server = await serveModel();
  const { ask } = openModels({ models: { a: server.config } });
  for (const raw of [
    opened(0) + opened(1) + piece(0, '"茶"}') + piece(1, '"壶"}'),
    opened(undefined) + piece(undefined, '"茶"}') + opened(undefined) + piece(undefined, '"壶"}'),
  ]) {
    server.script = () => ({ raw });
    expect((await ask()).toolCalls.map(({ input }) => input.query)).toEqual(["茶", "壶"]);
  }
});

test("a call never reuses an id from the history", async () => {
  const server = await serveModel(() => ({ toolCalls: [{ ...search, id: "c1" }] }));
  const { toolCalls } = await openModels({ models: { a: server.config } }).ask({
    request: continued(...afterCall()),
  });
  expect(toolCalls[0].id).toMatch(/^call_\w+$/);
});

test.each(["eos", "end_turn", "STOP"])("%s is a plain end", async (reason) => {
  const server = await serveModel(() => ({ text: "好。", raw: choice({}, reason), end: "close" }));
  expect((await openModels({ models: { a: server.config } }).ask()).shown).toBe("好。");
});

test("a switch that is refused without a cause gives way to the least thinking, once that has worked", async () => {
  const refused = {
    http: { status: 400, body: [{ error: { message: "Request contains an invalid argument." } }] },
  };
  const server = await serveModel(() => refused);
  const { ask } = openModels({ models: { a: { ...server.config, preset: "gemini" } }, thinking: "off" });
  expect((await ask()).failures).toEqual(["bad_request:fallback"]);
  server.script = ({ body }) => (body.reasoning_effort === "none" ? refused : { text: "好。" });
  expect([(await ask()).shown, (await ask()).shown]).toEqual(["好。", "好。"]);
  expect(server.requests.map(({ body }) => body.reasoning_effort)).toEqual([
    "none",
    "low",
    "none",
    "low",
    "low",
  ]);
});

test("reasoning details go back whole with the result, to their own model, and are not stored", async () => {
  const block = { type: "reasoning.text", index: 0, format: "anthropic-claude-v1" };
  const sealed = { type: "reasoning.encrypted", index: 1, data: "sealed" };
  const pieces = [
    { ...block, text: "要先" },
    { ...block, text: "查" },
    { ...block, signature: "signed" },
    sealed,
  ];
  const raw = pieces.map((piece) => choice({ reasoning_details: [piece] })).join("");
  const server = await serveModel(() => ({ toolCalls: [search], raw }));
  const models = openModels({ models: { a: { ...server.config, preset: "openrouter" }, b: server.config } });
  const { toolCalls } = await models.ask({ use: { name: "a" } });
  expect(JSON.stringify(toolCalls)).not.toContain("要先");
  const request = continued(...afterCall({ providerOptions: toolCalls[0].providerMetadata }));
  for (const name of ["a", "b"]) await models.ask({ use: { name }, request });
  expect(server.requests.slice(1).map(({ messages }) => messages[2].reasoning_details)).toEqual([
    [{ ...block, text: "要先查", signature: "signed" }, sealed],
    undefined,
  ]);
});
