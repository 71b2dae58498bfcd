import { expect, test, vi } from "vitest";
import { modelSchema } from "@/lib/config/schema";
import { ollamaAddress } from "@/lib/models/ollama/address";
import { pullOllamaModel } from "@/lib/models/ollama/api";
import { listInstalledModels } from "@/lib/models/ollama/discover";
import { resolveModel } from "@/lib/models/resolve-model";
import { openModels, serveModel } from "../../support/models";

const pathsOf = (server) => server.otherRequests.map(({ path }) => path);

test.each([
  [undefined, "http://127.0.0.1:11434"],
  ["0.0.0.0", "http://127.0.0.1:11434"],
  [":9000", "http://127.0.0.1:9000"],
  ["gpu-box:9000", "http://gpu-box:9000"],
  ["[::1]", "http://[::1]:11434"],
  ["https://ollama.example.com/", "https://ollama.example.com"],
])("OLLAMA_HOST=%s means %s", (OLLAMA_HOST, address) => {
  expect(ollamaAddress({ OLLAMA_HOST })).toBe(address);
});

test.each([
  [{ baseUrl: "http://192.168.1.5:8000/v1" }, false],
  [{ baseUrl: "http://10.example.com/v1" }, true],
  [{ baseUrl: "http://localhost:3001/v1", preset: "newapi" }, true],
  [{ baseUrl: "https://llm.example.com/v1", hosted: false }, false],
  [{ provider: "ollama", model: "gpt-oss:120b-cloud" }, true],
])("%o is hosted: %s", (fields, hosted) => {
  const entry = modelSchema.parse({ provider: "openai-compatible", model: "m", ...fields });
  expect(resolveModel("a", entry, {}).hosted).toBe(hosted);
});

test("a model that appears after start is found, and warmed once with chat's own options", async () => {
  const server = await serveModel(undefined, {
    installed: [{ name: "embedder", capabilities: ["embedding"] }],
  });
  const { refresh, profiles, ask } = openModels({ models: undefined }, { OLLAMA_HOST: server.url });
  await refresh();
  expect(profiles()).toEqual([]);

  server.installed.push(
    { name: "llama3.1:8b", parameterSize: "8.0B" },
    { name: "qwen3:32b", parameterSize: "32.8B" },
    { name: "qwen3:cloud", parameterSize: "9B", remoteHost: "https://ollama.example.com" },
    { name: "qwen3:4b", contextLength: 8192 },
  );
  await refresh();
  expect(profiles()).toMatchObject([{ name: "qwen3:4b", contextWindow: 8192 }]);
  const warmUp = await vi.waitUntil(
    () => server.otherRequests.find(({ path }) => path === "/api/chat"),
    30_000,
  );
  await ask();
  const { messages: _messages, ...options } = warmUp.body;
  expect(server.requests[0].body).toMatchObject(options);

  server.otherRequests.length = 0;
  await refresh();
  expect(pathsOf(server)).toEqual(["/api/tags"]);

  await server.close();
  for (let look = 0; look < 3; look++) await refresh();
  expect(profiles()).toEqual([]);
});

test("with `models: {}` nothing is contacted", async () => {
  const server = await serveModel();
  const { refresh, ask } = openModels({ models: {} }, { OLLAMA_HOST: server.url });
  await refresh();
  expect([(await ask()).status, pathsOf(server)]).toEqual(["unavailable", []]);
});

test("a model without tools is sent none, and its trained length caps its window", async () => {
  const installed = [{ name: "scripted", capabilities: ["completion"], contextLength: 4096 }];
  const server = await serveModel(undefined, { installed });
  const { refresh, ask, profiles } = openModels({ models: { a: server.ollamaConfig } });
  await refresh();
  expect([(await ask()).status, server.requests[0].toolNames, profiles()[0].contextWindow]).toEqual([
    "answered",
    [],
    4096,
  ]);
});

test("a lack of tools is also learned from the first refusal", async () => {
  const server = await serveModel(({ toolNames }) =>
    toolNames.length > 0
      ? { http: { status: 400, body: { error: "x does not support tools" } } }
      : { text: "好。" },
  );
  const { ask } = openModels({ models: { a: server.ollamaConfig } });
  expect([(await ask()).failures, (await ask()).failures]).toEqual([["unsupported:retry"], []]);
});

test("a pull reports its progress, or Ollama's reason for failing", async () => {
  const ollama = { baseUrl: (await serveModel(undefined, { installed: [] })).url };
  const progress = [];
  for await (const { completedBytes } of pullOllamaModel(ollama, "new")) progress.push(completedBytes);
  expect(progress).toEqual([0, 50, 100, 100]);
  expect(await listInstalledModels(ollama)).toMatchObject([{ name: "new", trainedWindow: 131072 }]);
  await expect(pullOllamaModel(ollama, "missing").next()).rejects.toThrow("file does not exist");
});

const REASONING = "嗯，顾客要绿茶。我先想想。";
const textsOf = ({ events }) => events.flatMap(({ type, delta }) => (type === "text" ? delta : [])).join("");

test("thinking that outruns the limit is never shown, though the retry's switch moves it into the text", async () => {
  const server = await serveModel(({ body }) => ({
    [body.think === false ? "text" : "thinking"]: REASONING,
    end: "length",
  }));
  const reply = await openModels({ models: { a: server.ollamaConfig } }).ask();
  expect([reply.status, textsOf(reply), server.requests.length]).toEqual(["unavailable", "", 2]);
});

test.each([
  ["says so", "Thinking", [undefined, undefined]],
  ["shows it", undefined, [false, undefined]],
])(
  "a model that only thinks and %s is sent no switch, and only its answer is shown",
  async (_how, finetune, sent) => {
    const server = await serveModel(
      ({ body }) =>
        body.think === false ? { text: `${REASONING}</think>有。` } : { thinking: REASONING, text: "有。" },
      { installed: [{ name: "scripted", finetune }] },
    );
    const { refresh, ask } = openModels({ models: { a: server.ollamaConfig }, thinking: "off" });
    await refresh();
    expect([textsOf(await ask()), textsOf(await ask())]).toEqual(["有。", "有。"]);
    expect(server.requests.map(({ body }) => body.think)).toEqual(sent);
  },
);

test("a model that obeys the switch is held back for one reply only", async () => {
  const server = await serveModel(() => ({ text: "有。是龙井。" }));
  const { refresh, ask } = openModels({ models: { a: server.ollamaConfig }, thinking: "off" });
  await refresh();
  const deltas = async () => (await ask()).events.filter(({ type }) => type === "text").length;
  expect(await deltas()).toBe(1);
  expect(await deltas()).toBeGreaterThan(1);
});

test("an instruct model is picked before one that only thinks", async () => {
  const installed = [
    { name: "qwen3:8b", parameterSize: "8B", finetune: "Thinking" },
    { name: "qwen3:4b" },
    { name: "qwen3:4b-instruct" },
  ];
  const server = await serveModel(undefined, { installed });
  const { refresh, profiles } = openModels({ models: undefined }, { OLLAMA_HOST: server.url });
  await refresh();
  expect(profiles()).toMatchObject([{ name: "qwen3:4b-instruct" }]);
});
