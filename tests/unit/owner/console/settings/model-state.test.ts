import { expect, test } from "vitest";
import { readChecklist } from "@/lib/owner/console/settings/checklist";
import { checkModels, readModelState } from "@/lib/owner/console/settings/model-state";
import { openModels, serveModel } from "../../../../support/models";

const refusal = (status, message = "no") => ({ http: { status, body: { error: { message } } } });

function openState(config) {
  const opened = openModels(config);
  const { runtime } = opened;
  return {
    ...opened,
    check: (again = false) => runtime.models.check(runtime.config.current(), again),
    state: () => readModelState(runtime),
    ticked: async () => (await readChecklist(runtime)).find(({ title }) => title === "接入模型").done,
  };
}

test("a model counts as answering only once it has, and a rejected key shows before any shopper comes", async () => {
  const server = await serveModel(() => refusal(401));
  const { state, ticked, check, runtime } = openState({ models: { a: server.config } });
  expect([(await state()).mode, await ticked(), server.requests.length]).toEqual(["checking", false, 0]);
  await Promise.all([checkModels(runtime), check(), check()]);
  await check();
  expect(await state()).toMatchObject({
    mode: "failing",
    faults: [{ name: "a", remedy: expect.stringContaining("“密钥”") }],
  });
  expect([await ticked(), server.requests.length]).toEqual([false, 1]);

  server.script = () => ({ text: "你好" });
  await check(true);
  expect([await state(), await ticked()]).toEqual([
    { mode: "answering", summary: "现在由 a 回答顾客。", faults: [] },
    true,
  ]);
});

test("a fallback that has taken over is named, beside the default's fault", async () => {
  const [main, spare] = [await serveModel(), await serveModel()];
  const { state, check, ask } = openState({
    models: { main: main.config, spare: spare.config },
    roles: { default: "main", fallback: ["spare"] },
  });
  await check();
  expect(spare.requests).toEqual([]);
  main.script = () => refusal(402);
  await ask();
  expect(await state()).toMatchObject({ summary: "现在由 spare 回答顾客。", faults: [{ name: "main" }] });
});

test("one shopper's refused words are no fault of the model, but every request refused is", async () => {
  const server = await serveModel();
  const { state, ask } = openState({ models: { a: server.config } });
  await ask();
  server.script = () => refusal(400, "data_inspection_failed");
  const modes = [];
  for (let turn = 0; turn < 3; turn++) modes.push(await ask().then(async () => (await state()).mode));
  expect(modes).toEqual(["answering", "answering", "failing"]);
});

test("a missing key and a spent day are not called answering", async () => {
  const server = await serveModel(() => ({ text: "好。", usage: { input: 1000, output: 1 } }));
  const keyless = openState({ models: { a: { ...server.config, apiKeyEnv: "A_KEY" } } });
  const spent = openState({ models: { a: server.config }, limits: { tokensPerDay: 1000 } });
  await spent.ask();
  expect((await keyless.state()).mode).toBe("failing");
  await expect.poll(async () => (await spent.state()).mode).toBe("spent");
});
