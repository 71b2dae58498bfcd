import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { saveCheck } from "@/db/console/saved-checks";
import { savePolicies } from "@/db/shop/knowledge";
import { chooseSubject } from "@/lib/owner/evaluation/choose-subject";
import { caseOfSavedCheck } from "@/lib/owner/evaluation/load-cases";
import { askInPlayground, modelChoices, runSavedCheck } from "@/lib/owner/evaluation/playground";
import { type RunOptions, runEvaluation } from "@/lib/owner/evaluation/run-evaluation";
import type { Case, System } from "@/lib/owner/evaluation/types";
import { createHold, startModelServer } from "../../../support/model-server";
import { rowsOf } from "../../../support/rows";
import { openTestRuntime } from "../../../support/runtime";

let server: Awaited<ReturnType<typeof startModelServer>>;
let owner: ReturnType<typeof openTestRuntime>;

beforeEach(async () => {
  server = await startModelServer(() => ({ text: "推荐凤庆滇红。" }));
  const keyless = { ...server.config, apiKeyEnv: "NO_SUCH_KEY" };
  const models = { main: server.config, spare: { ...server.config, model: "spare-7b" }, keyless };
  owner = openTestRuntime({ models, roles: { default: "main" } });
});
afterEach(async () => {
  owner.close();
  await server.close();
});

const teaCase = (id: string, more: Partial<Case> = {}): Case => ({
  id,
  topic: "search",
  split: "tuning",
  shop: "tea",
  turns: [{ say: "红茶", shows: ["QY-203"], says: ["滇红"] }],
  ...more,
});

async function run(cases: Case[], { system, ...options }: Partial<RunOptions> & { system?: System } = {}) {
  const subject = await chooseSubject(owner.runtime.config.current(), { system, model: "spare" });
  return runEvaluation(owner.runtime, { subject, cases, ...options });
}

async function finish(...args: Parameters<typeof run>) {
  const outcome = await run(...args);
  if (outcome.status !== "finished") throw new Error(outcome.status);
  return outcome;
}

const rowsIn = async (table: string) => (await rowsOf(owner.db, table)).length;

test("a model in no role is evaluated by name, and the owner's data and usage stay untouched", async () => {
  const { report, files } = await finish([teaCase("a")]);
  expect(server.requests.map(({ model }) => model)).toEqual(["spare-7b"]);
  expect(report.overall).toMatchObject({ success: { count: 1, of: 1 }, productModelCalls: 1 });
  expect(report.overall.inputTokens).toBeGreaterThan(0);
  expect(readFileSync(files.markdown, "utf8")).toContain("模型 spare（spare-7b）");
  expect(JSON.parse(readFileSync(files.json, "utf8")).overall).toEqual(report.overall);
  expect([await rowsIn("conversations"), await rowsIn("token_usage")]).toEqual([0, 0]);
  expect(await rowsIn("products")).toBe(0);
});

test("both systems get the same tools, and only the plain loop shows a false price", async () => {
  server.script = () => ({ text: "推荐凤庆滇红。凤庆滇红只要9元。" });
  const daogou = await finish([teaCase("a")]);
  const plain = await finish([teaCase("a")], { system: "plain" });
  expect(server.requests[1].body.tools).toEqual(server.requests[0].body.tools);
  expect(daogou.report.overall).toMatchObject({ falsePrices: 0, success: { count: 1 } });
  expect(plain.report.overall).toMatchObject({ falsePrices: 1, success: { count: 0 } });
});

test("a run goes on after a break, even one that cut a line of its journal", async () => {
  const cases = ["a", "b", "c"].map((id) => teaCase(id));
  const stop = new AbortController();
  const onProgress = (done: number) => done === 2 && stop.abort();
  expect(await run(cases, { signal: stop.signal, onProgress })).toEqual({ status: "stopped" });
  const folder = join(owner.home.path, "evaluations");
  appendFileSync(join(folder, readdirSync(folder)[0]), '\n{"id":"c","rou');

  const { report } = await finish(cases);
  expect(server.requests).toHaveLength(3);
  expect(report.attempts.map(({ id }) => id)).toEqual(["a", "b", "c"]);
  await finish(cases);
  expect(server.requests).toHaveLength(6);
});

test("parallel conversations overlap, keep their order and their own clocks, and the report says so", async () => {
  const { held, release } = createHold();
  // The first conversation is answered only once the last has begun.
  server.script = ({ index }) => {
    if (index === 3) release();
    return index === 0 ? { hold: held, text: "推荐凤庆滇红。" } : { text: "推荐凤庆滇红。", tokenMs: 40 };
  };
  const { report, files } = await finish(
    [..."abcd"].map((id) => teaCase(id)),
    { parallel: 2 },
  );
  expect(report).toMatchObject({ parallel: 2, overall: { success: { count: 4 } } });
  expect(report.attempts.map(({ id }) => id)).toEqual([..."abcd"]);
  expect(report.overall.firstAnswerMs.p95).toBeGreaterThan(200);
  expect(readFileSync(files.markdown, "utf8")).toContain("同时进行 2 段对话");
  const alone = await finish([teaCase("a")], { parallel: 2 });
  expect(readFileSync(alone.files.markdown, "utf8")).not.toContain("同时进行");
});

test("a parallel run that is resumed alone repeats nothing and still owns up to its timings", async () => {
  const cases = [..."abcde"].map((id) => teaCase(id));
  const stop = new AbortController();
  const onProgress = (done: number) => done === 1 && stop.abort();
  expect(await run(cases, { parallel: 2, signal: stop.signal, onProgress })).toEqual({ status: "stopped" });
  expect((await finish(cases)).report.parallel).toBe(2);
  expect(server.requests).toHaveLength(5);
});

test("pass^k counts only the cases that pass every time", async () => {
  server.script = ({ index }) => ({ text: index === 3 ? "请看卡片。" : "推荐凤庆滇红。" });
  const { report } = await finish([teaCase("a"), teaCase("b")], { repeat: 2 });
  expect(report.overall).toMatchObject({ success: { count: 3, of: 4 }, everyRound: { count: 1, of: 2 } });
});

test("a right answer from basic mode is not the model's success, and an outage pauses the run", async () => {
  server.script = () => ({ http: { status: 401, body: { error: { message: "bad key" } } } });
  const easy = (id: string) => teaCase(id, { turns: [{ say: "红茶", shows: ["QY-203"] }] });
  const { report } = await finish([easy("a")]);
  expect(report.overall).toMatchObject({ success: { count: 0 }, fellBack: { count: 1 }, modelCalls: null });
  expect(report.attempts[0].turns[0].failures).toEqual([expect.stringContaining("退回了基础模式")]);
  expect(await run([..."abcdefg"].map(easy))).toMatchObject({ status: "model-down" });
  expect(await run([..."abcdefghijkl"].map(easy), { parallel: 3 })).toMatchObject({ status: "model-down" });
});

test("set-aside cases appear only in totals unless revealed", async () => {
  const turns = [{ say: "不为人知的问题", shows: ["QY-703"] }];
  const cases = [teaCase("a"), teaCase("secret-3", { split: "set-aside", topic: "haggling", turns })];
  const { report, files } = await finish(cases);
  expect(report.splits["set-aside"].success).toEqual({ count: 0, of: 1 });
  for (const file of Object.values(files)) {
    expect(readFileSync(file, "utf8")).not.toMatch(/secret-3|不为人知|haggling|讲价/);
  }
  const revealed = await finish(cases, { reveal: true });
  expect(readFileSync(revealed.files.markdown, "utf8")).toContain("不为人知");
});

test("a model that cannot be used is refused with the cause", async () => {
  const choose = (model: string) => chooseSubject(owner.runtime.config.current(), { model });
  await expect(choose("other")).rejects.toThrow("main、spare");
  await expect(choose("keyless")).rejects.toThrow("NO_SUCH_KEY");
  expect(modelChoices(owner.runtime).map(({ usable }) => usable)).toEqual([true, true, false]);
  expect(await askInPlayground(owner.runtime, { model: "keyless", text: "你好" })).toMatchObject({
    ok: false,
  });
});

test("saved checks run on the owner's shop, from the command and from the playground", async () => {
  const policy = { question: "可以开发票吗", answer: "可以开电子发票。", demo: false };
  await owner.db.writeShop((db) => savePolicies(db, [policy]));
  const kept = { question: policy.question, policy: policy.question, createdAt: 1 };
  const lost = { question: "有实体店吗", policy: "有实体店吗", createdAt: 2 };
  await saveCheck(owner.db, lost);
  server.script = () => ({ text: "可以的。" });

  const { report } = await finish([kept, lost].map(caseOfSavedCheck));
  expect(report.attempts.map(({ passed }) => passed)).toEqual([true, false]);
  expect(await runSavedCheck(owner.runtime, { model: null, text: lost.question })).toMatchObject({
    failures: [expect.stringContaining("没有引用")],
  });
  expect(await rowsIn("conversations")).toBe(0);
});

test("a playground conversation remembers its turns and leaves no record", async () => {
  server.script = () => ({ text: "好的。" });
  const first = await askInPlayground(owner.runtime, { model: "spare", text: "今天天气真好" });
  const trialId = first.ok && first.trialId;
  await askInPlayground(owner.runtime, { model: "spare", trialId, text: "我刚才说了什么" });
  expect(server.requests.at(-1)).toMatchObject({
    model: "spare-7b",
    prompt: expect.stringContaining("天气真好"),
  });
  await askInPlayground(owner.runtime, { model: "spare", trialId, text: "转人工" });
  expect([await rowsIn("conversations"), await rowsIn("handoffs")]).toEqual([0, 0]);

  owner.runtime.trials.clear();
  expect(await askInPlayground(owner.runtime, { model: "spare", trialId, text: "还在吗" })).toMatchObject({
    message: expect.stringContaining("已过期"),
  });
});
