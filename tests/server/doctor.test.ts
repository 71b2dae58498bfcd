import { expect, onTestFinished, test } from "vitest";
import { runDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { startModelServer } from "../support/model-server";

test("the doctor exits 0 while the model answers, and 1 with a remedy once it does not", async () => {
  const server = await startModelServer();
  const home = makeHome({ models: { local: server.ollamaConfig } });
  onTestFinished(server.close);
  onTestFinished(home.remove);

  const healthy = await runDaogou(home.path, ["doctor", "--json"]);
  expect([healthy.code, JSON.parse(healthy.stdout).mode]).toEqual([0, "model"]);

  server.script = () => ({ http: { status: 404, body: { error: "model 'scripted' not found" } } });
  const broken = await runDaogou(home.path, ["doctor"]);
  expect([broken.code, broken.stdout]).toEqual([1, expect.stringContaining("ollama pull scripted")]);
});
