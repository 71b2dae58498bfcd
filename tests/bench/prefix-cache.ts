// npm run bench:cache -- [--model NAME] [--toolsets products,fit]
// Starts the `ollama` on PATH, and asks the same questions through Daogou and through the plain loop.
import { parseArgs } from "node:util";
import { startTrial } from "@/lib/chat/trial";
import { createLiveModel } from "@/lib/models/live-model";
import { chooseInstalledModel } from "@/lib/models/ollama/discover";
import { resolveModel } from "@/lib/models/resolve-model";
import { startPlainTrial } from "@/lib/owner/evaluation/plain-trial";
import { openDemoRuntime } from "../support/demo";
import { startRealOllama } from "../support/real-ollama";

const CONTEXT_WINDOW = 8192;
const SHOPPERS = [["我的A7M4想配个兔笼，预算300以内", "最便宜的三脚架是哪款"], ["有没有领夹麦克风"]];

const { values: options } = parseArgs({
  options: { model: { type: "string" }, toolsets: { type: "string" } },
});
const ollama = await startRealOllama(CONTEXT_WINDOW);
if (!ollama) throw new Error("There is no ollama on PATH.");

async function converse(system: string, openTrial) {
  const rows = [];
  for (const [shopper, questions] of SHOPPERS.entries()) {
    const trial = await openTrial();
    for (const [turn, question] of questions.entries()) {
      ollama.exchanges.length = 0;
      const { figures } = await trial.ask(question);
      // Ollama counts the whole prompt, but spends time only on what its cache lacks.
      const last = JSON.parse(ollama.exchanges[0].answer.trim().split("\n").at(-1));
      if (!last.done) throw new Error(`Ollama did not finish: ${JSON.stringify(last)}`);
      const ms = last.prompt_eval_duration / 1e6;
      rows.push({
        asked: `shopper ${shopper + 1}, turn ${turn + 1}`,
        "prompt tokens": last.prompt_eval_count,
        "prompt_eval ms": Math.round(ms),
        "ms a token": Number((ms / last.prompt_eval_count).toFixed(2)),
        "model calls": figures.modelCalls,
        "first card ms": figures.firstCardMs,
        "first word ms": figures.firstAnswerMs,
      });
    }
    trial.close();
  }
  console.log(`${system} (the first request finds the cache cold)`);
  console.table(rows);
}

try {
  const model = options.model ?? Object.keys(chooseInstalledModel("", ollama.installed))[0];
  if (!model) throw new Error("Ollama has no model that can call tools; name one with --model.");
  const limits = { contextWindow: CONTEXT_WINDOW, maxOutputTokens: 64, firstTokenSeconds: 600 };
  const real = { provider: "ollama" as const, baseUrl: ollama.url, model, ...limits };
  const { runtime, close } = await openDemoRuntime({
    models: { real },
    thinking: "off",
    toolsets: options.toolsets?.split(","),
  });
  try {
    const snapshot = runtime.config.current();
    // As `daogou serve` does at start: the model is loaded, and the search has run once.
    await runtime.models.refresh(snapshot);
    const rehearsal = await startTrial(runtime, { model: null });
    await rehearsal.ask(SHOPPERS[0][0]).finally(rehearsal.close);

    await converse(`Daogou on ${model}`, () => startTrial(runtime, { environment: "widget" }));
    const live = createLiveModel(resolveModel("real", snapshot.config.models.real, {}), runtime.now);
    await converse(`The plain loop on ${model}`, () => startPlainTrial(runtime, live, null));
  } finally {
    close();
  }
} finally {
  await ollama.stop();
}
