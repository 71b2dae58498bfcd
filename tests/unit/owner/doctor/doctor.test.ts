import { expect, test } from "vitest";
import { modelSchema } from "@/lib/config/schema";
import { formatReport } from "@/lib/owner/doctor/format-report";
import { probeModel } from "@/lib/owner/doctor/probe-model";
import { runDoctor } from "@/lib/owner/doctor/run-doctor";
import { modelFaults } from "../../../support/model-faults";
import { openModels, serveModel } from "../../../support/models";

const healthy = ({ user }) =>
  user.includes("保温杯")
    ? { toolCalls: [{ name: "search_products", input: { query: "保温杯" } }] }
    : { text: "您好，欢迎光临。" };
const summary = ({ findings }) => findings.map(({ level, subject }) => `${level} ${subject}`);

test("a healthy model is described in full, and its key never is", async () => {
  const server = await serveModel(healthy);
  const { runtime, home } = openModels({ models: { a: { ...server.ollamaConfig, apiKeyEnv: "A_KEY" } } });
  home.write(".env", "A_KEY=very-secret");
  const report = await runDoctor(runtime);
  expect(report).toMatchObject({ ok: true, mode: "model", findings: [] });
  expect(report.models).toMatchObject([
    {
      roles: ["default"],
      key: { variable: "A_KEY", source: ".env" },
      probe: { streaming: true, toolCall: "ok", realWindow: 32768, firstTokenMs: expect.any(Number) },
    },
  ]);
  expect(report.tools.count).toBe(report.tools.offered.length);
  expect(report.tools.hidden).toContainEqual({ name: "get_order", reason: expect.stringContaining("订单") });
  expect(JSON.stringify(report) + formatReport(report)).not.toContain("very-secret");
});

test("a missing key is an error with its remedy, or a warning when a fallback can answer", async () => {
  const server = await serveModel(healthy);
  const keyless = { ...server.config, apiKeyEnv: "A_KEY" };
  const { runtime, home } = openModels({ models: { a: keyless } });
  const alone = await runDoctor(runtime);
  expect([alone.ok, summary(alone), server.requests]).toEqual([false, ["error 模型 a"], []]);
  expect(formatReport(alone)).toContain("A_KEY=");

  home.configure({ models: { a: keyless, b: server.config }, roles: { default: "a", fallback: ["b"] } });
  const covered = await runDoctor(runtime);
  expect([covered.ok, summary(covered)]).toEqual([true, ["warning 模型 a"]]);
});

test("small fallback and compression windows, and a real window below the configured one, are warned of", async () => {
  const server = await serveModel(healthy, { installed: [{ name: "scripted", contextLength: 16384 }] });
  const small = { ...server.config, contextWindow: 8192 };
  const { runtime } = openModels({
    models: { a: server.ollamaConfig, b: small, c: small },
    roles: { default: "a", fallback: ["b"], compression: "c" },
  });
  expect((await runDoctor(runtime)).findings).toMatchObject([
    { level: "warning", subject: "模型 a", remedy: expect.stringContaining("16384") },
    { level: "warning", subject: "模型 b", message: expect.stringContaining("备用模型的窗口偏小") },
    { level: "warning", subject: "模型 c", message: expect.stringContaining("压缩模型的窗口偏小") },
  ]);
});

test("several models with no default are an error", async () => {
  const { config } = await serveModel(healthy);
  const report = await runDoctor(openModels({ models: { a: config, b: config } }).runtime);
  expect([report.mode, summary(report)[0]]).toEqual(["basic", "error roles"]);
});

test("basic mode by choice is healthy; a bad edit is an error with its line, and a broken skill a warning", async () => {
  const { runtime, home } = openModels({});
  expect(await runDoctor(runtime)).toMatchObject({ ok: true, mode: "basic", findings: [] });
  home.write("config.yaml", "models: {}\nthinking: loud\n");
  home.write("skills/broken/SKILL.md", "no front matter");
  expect(summary(await runDoctor(runtime))).toEqual([
    "error config.yaml 第 2 行",
    "warning skills/broken/SKILL.md",
  ]);
});

test("with no `models` key it reports what Ollama has", async () => {
  const server = await serveModel(healthy, { installed: [] });
  const { runtime } = openModels({ models: undefined }, { OLLAMA_HOST: server.url });
  expect((await runDoctor(runtime)).findings).toMatchObject([
    { remedy: expect.stringContaining("ollama pull") },
  ]);
  server.installed.push({ name: "qwen3:4b" });
  expect(await runDoctor(runtime)).toMatchObject({
    discovery: server.url,
    models: [{ name: "qwen3:4b" }],
    findings: [],
  });
});

const oneOfEachReason = [...new Map(modelFaults.map((fault) => [fault.reason, fault])).values()].filter(
  ({ reason }) => reason !== "too_long",
);

test.each(oneOfEachReason)("a probe that meets $reason gives a remedy", async (fault) => {
  const server = await serveModel(() => fault.reply);
  const { failure } = await probeModel(modelSchema.parse({ ...server[fault.entry], ...fault.timeouts }), {});
  expect(failure).toMatchObject({ reason: fault.reason, remedy: expect.stringMatching(/\p{Script=Han}/u) });
  expect(failure.remedy).not.toMatch(/[a-z][A-Z]|roles|preset|thinking/);
});

test("a server that takes a call and refuses its result fails the probe", async () => {
  const server = await serveModel((request) =>
    request.toolResults.length > 0 ? { http: { status: 400, body: "missing signature" } } : healthy(request),
  );
  const report = await runDoctor(openModels({ models: { a: server.config } }).runtime);
  expect(report).toMatchObject({
    ok: false,
    findings: [{ message: expect.stringMatching(/查询结果.*missing signature/) }],
  });
});

test("a model that cannot finish a greeting is warned of, and the command names the keys to change", async () => {
  const server = await serveModel((request) => ({
    ...healthy(request),
    end: request.toolNames[0] ? undefined : "length",
  }));
  const report = await runDoctor(openModels({ models: { a: server.config } }).runtime);
  expect([summary(report), formatReport(report)]).toEqual([
    ["warning 模型 a"],
    expect.stringContaining("maxOutputTokens"),
  ]);
});

test("a fault of the connection is told in the owner's words", async () => {
  const server = await serveModel(() => ({
    http: { status: 502, body: "<html><h1>Bad Gateway</h1></html>" },
  }));
  const told = async (baseUrl) =>
    (await probeModel(modelSchema.parse({ ...server.config, baseUrl }), {})).failure.message;
  expect(await told(server.config.baseUrl)).toBe("服务出错（HTTP 502 对方返回的是网页，不是模型的回答）");
  expect(await told(server.config.baseUrl.replace("http", "https"))).toBe(
    "连不上（对方不接受 https 连接，地址也许应以 http:// 开头）",
  );
});
