import { afterAll, expect, test } from "vitest";
import { startTrial } from "@/lib/chat/trial";
import { modelFaults } from "../../support/model-faults";
import { serveModel } from "../../support/models";
import { textOf } from "../../support/shopper";
import { openTwoTeas } from "../../support/two-teas";

const QUESTION = "有没有龙井";
const shop = await openTwoTeas();
afterAll(shop.close);

async function askOnce(config) {
  shop.home.configure(config);
  const trial = await startTrial(shop.runtime);
  const result = await trial.ask(QUESTION);
  trial.close();
  const cards = result.message.parts.flatMap((part) =>
    part.type === "data-products" ? part.data.products : [],
  );
  return { ...result, text: textOf(result.message), skus: cards.map(({ sku }) => sku) };
}

const basic = await askOnce({ models: {} });

test.each(modelFaults)(
  "$name: the shopper gets basic mode's answer, and only the trace tells why",
  async (fault) => {
    const server = await serveModel(() => fault.reply);
    // The name is new each time, as a port can come round again while its model still rests.
    const reply = await askOnce({ models: { [fault.name]: { ...server[fault.entry], ...fault.timeouts } } });
    expect(reply.skus.length).toBeGreaterThan(0);
    expect(reply).toMatchObject({
      skus: basic.skus,
      text: basic.text,
      message: { metadata: { author: "basic" } },
    });
    expect(reply.trace).toContainEqual(expect.objectContaining({ type: "failure", reason: fault.reason }));
  },
);

test("a reply that dies after a tool has run is finished by the next model, and the tool runs once", async () => {
  const dying = await serveModel(({ index }) =>
    index === 0
      ? { toolCalls: [{ name: "get_product", input: { sku: "T-2" } }] }
      : { text: "我看了一下，这", end: "drop" },
  );
  const spare = await serveModel(() => ({ text: "这几款都可以看看。" }));
  const { text, trace } = await askOnce({
    models: { dying: dying.ollamaConfig, spare: spare.config },
    roles: { default: "dying", fallback: ["spare"] },
  });
  expect(text).toBe("这几款都可以看看。");
  expect(trace.filter(({ type, by }) => type === "tool" && by === "model")).toHaveLength(1);
  expect(spare.requests[0].toolResults).toHaveLength(1);
  expect(spare.requests[0].prompt).not.toMatch(/我看了一下|断开/);
});
