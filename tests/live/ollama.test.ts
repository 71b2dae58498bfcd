// The built product on a real Ollama. Nothing here depends on what the model says, only on how it gets said.

import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { chooseInstalledModel } from "@/lib/models/ollama/discover";
import { runDaogou, startDaogou } from "../support/daogou";
import { startRealOllama } from "../support/real-ollama";
import { rowsOf } from "../support/rows";
import { openShopper } from "../support/shopper";
import { openTwoTeas } from "../support/two-teas";

const contextWindow = 4096;
const ollama = await startRealOllama(contextWindow);
if (!ollama && process.env.DAOGOU_LIVE_MODEL)
  throw new Error("A model is named, but there is no ollama on PATH.");
const model =
  ollama && (process.env.DAOGOU_LIVE_MODEL ?? Object.keys(chooseInstalledModel("", ollama.installed))[0]);
if (!model) {
  await ollama?.stop();
  console.log(
    `SKIPPED test:live: ${ollama ? "Ollama has no model that can call tools" : "no ollama on PATH"}`,
  );
}

describe.skipIf(!model)("a real Ollama", { timeout: 300_000 }, () => {
  let shop: Awaited<ReturnType<typeof openTwoTeas>>;
  let home: typeof shop.home;
  let daogou: Awaited<ReturnType<typeof startDaogou>>;

  /** Short prompts and replies, since each token costs CPU. */
  function use(entry = {}) {
    const limits = { contextWindow, maxOutputTokens: 24, firstTokenSeconds: 240, stallSeconds: 120 };
    const real = { provider: "ollama" as const, baseUrl: ollama.url, model, ...limits, ...entry };
    home.configure({ models: { real }, thinking: "off", toolsets: ["products"] });
    ollama.exchanges.length = 0;
  }

  async function lastTrace() {
    const trace = JSON.parse((await rowsOf(shop.db, "traces")).at(-1).events);
    const failures = trace.filter(({ type }) => type === "failure").map(({ reason }) => reason);
    // A very small model may well say nothing or never stop, which is no fault of the wire.
    return {
      calls: trace.filter(({ type }) => type === "model"),
      failures: failures.filter((r) => r !== "empty" && r !== "too_long"),
    };
  }

  async function expectAnswer(shopper, question: string) {
    const reply = await shopper.ask(question);
    const { calls, failures } = await lastTrace();
    console.log(`${question.slice(0, 20)} → ${JSON.stringify(reply.text)}`, calls, failures);
    expect(reply.text).toMatch(/\S/);
    expect(reply.text).not.toMatch(/<\/?(tool_call|think)|im_end|HTTP \d/);
    return { reply, calls, failures };
  }

  async function expectTeaFromModel(shopper) {
    const { reply, calls, failures } = await expectAnswer(shopper, "有没有龙井");
    expect(reply.chunks.find(({ type }) => type === "data-products").data.products[0].sku).toBe("T-1");
    expect(failures).toEqual([]);
    expect(calls[0].inputTokens).toBeGreaterThan(100);
  }

  beforeAll(async () => {
    shop = await openTwoTeas();
    home = shop.home;
    daogou = await startDaogou(home.path);
  });

  afterAll(async () => {
    await daogou?.stop();
    await ollama.stop();
    shop.close();
  });

  test("the doctor reads the real window and probes the model", async () => {
    use();
    const { code, stdout } = await runDaogou(home.path, ["doctor", "--json"]);
    const [{ probe }] = JSON.parse(stdout).models;
    console.log(probe);
    expect(code).toBe(0);
    expect(probe).toMatchObject({
      failure: null,
      realWindow: contextWindow,
      firstTokenMs: expect.any(Number),
    });
    expect(["ok", "wrong", "none"]).toContain(probe.toolCall);
  });

  test.each([
    ["/api/chat", {}],
    [
      "/v1/chat/completions",
      { provider: "openai-compatible", preset: "ollama", baseUrl: `${ollama?.url}/v1` },
    ],
  ])("a conversation is held through %s", async (path, entry) => {
    use(entry);
    const shopper = await openShopper(daogou.url);
    await expectTeaFromModel(shopper);
    expect((await expectAnswer(shopper, "这个多少钱")).failures).toEqual([]);
    const last = ollama.exchanges.at(-1);
    expect(last).toMatchObject({ path, status: 200, body: { tools: expect.any(Array) } });
    expect(JSON.stringify(last.body.messages)).toContain("有没有龙井");
  });

  test("a request that really overflows is refused, not truncated, and the shopper is still answered", async () => {
    use();
    // Rare characters cost about three tokens each in any tokenizer, and the estimate counts one.
    const rare = Array.from({ length: 1500 }, (_, index) => String.fromCodePoint(0x3400 + index)).join("");
    const { failures } = await expectAnswer(await openShopper(daogou.url), `有没有龙井 ${rare}`);
    expect(ollama.exchanges[0].status).toBe(400);
    expect(failures[0]).toBe("overflow");
  });

  test("the Hermes protocol puts the tools in the prompt", async () => {
    use({ toolCalls: "hermes" });
    await expectTeaFromModel(await openShopper(daogou.url));
    const [{ body }] = ollama.exchanges;
    expect(body.tools).toBeUndefined();
    expect(body.messages[0].content).toContain("<tools>");
  });

  test("when Ollama stops in mid-reply, basic mode finishes the turn", async () => {
    use({ toolCalls: "hermes", maxOutputTokens: 200 });
    ollama.stopAtFirstToken = true;
    const { reply, failures } = await expectAnswer(await openShopper(daogou.url), "有没有龙井");
    await ollama.exited;
    expect(failures[0]).toMatch(/broken_stream|server_error/);
    expect(reply.metadata.author).toBe("basic");
    expect(reply.data("products").products[0].sku).toBe("T-1");
  });
});
