import { z } from "zod";
import { stepMessages } from "@/lib/agent/context/write-request";
import type { ModelConfig } from "@/lib/config/schema";
import type { ConfigSnapshot } from "@/lib/config/types";
import { type Attempt, attempt } from "@/lib/models/attempt";
import type { Failure } from "@/lib/models/classify-failure";
import { createLiveModel, type LiveModel } from "@/lib/models/live-model";
import { loadedOllamaWindow } from "@/lib/models/ollama/api";
import { inspectOllamaModel, warmOnce } from "@/lib/models/ollama/prepare-model";
import { presets } from "@/lib/models/presets";
import { type ResolvedModel, resolveModel } from "@/lib/models/resolve-model";
import type { ModelEvent, ModelRequest } from "@/lib/models/types";
import { requestJson } from "@/lib/models/wire/send-request";
import { explainFault, type ProbeFault } from "./remedies";
import type { Probe } from "./types";

const size = z.number().nullish();
/** vLLM says `max_model_len` and OpenRouter `context_length`. */
const listSchema = z.object({
  data: z.array(z.object({ id: z.string(), max_model_len: size, context_length: size })),
});
const propsSchema = z.object({ default_generation_settings: z.object({ n_ctx: z.number() }) });

async function askWindow(model: ResolvedModel): Promise<number | null | undefined> {
  const root = { baseUrl: model.baseUrl.replace(/\/v1$/, ""), apiKey: model.apiKey };
  if (model.provider === "ollama" || model.preset === presets.ollama) {
    return loadedOllamaWindow(root, model.model);
  }
  if (model.preset === presets["llama.cpp"]) {
    return propsSchema.parse(await requestJson(root, "/props")).default_generation_settings.n_ctx;
  }
  const listed = listSchema
    .parse(await requestJson(model, "/models"))
    .data.find(({ id }) => id === model.model);
  return listed?.max_model_len ?? listed?.context_length;
}

/** The window by the server's own account, which most hosted services do not give. */
async function readRealWindow(model: ResolvedModel): Promise<number | null> {
  return (await askWindow(model).catch(() => null)) ?? null;
}

const WANTED = "保温杯";
const FOUND = JSON.stringify({ products: [{ title: `不锈钢${WANTED}`, price: "¥99" }] });
const ATTEMPT_MS = 180_000;

const UNTRIED = {
  streaming: false,
  firstTokenMs: null,
  toolCall: "not-tried",
  thoughtAnyway: false,
  ranOn: false,
  realWindow: null,
} as const;

const asking = (system: string, text: string): ModelRequest["prompt"] => [
  { role: "system", content: system },
  { role: "user", content: [{ type: "text", text }] },
];

const greeting: ModelRequest = { prompt: asking("你是网店的导购。", "请用两句话向顾客问好。"), tools: [] };

const search: ModelRequest = {
  prompt: asking("你是网店的导购。顾客找商品时，必须先调用工具查找。", `帮我找一下 300 元以内的${WANTED}`),
  tools: [
    {
      type: "function",
      name: "search_products",
      description: "按关键词查找店里的商品",
      inputSchema: {
        type: "object",
        properties: {
          query: { type: "string", description: "中文关键词" },
          maxPrice: { type: "number", description: "最高价，单位是元" },
        },
        required: ["query"],
      },
    },
  ],
};

/** Thinking is off, to keep it short. A failure that a real turn would retry is retried once here too. */
async function ask(
  live: LiveModel,
  request: ModelRequest,
  retries = 1,
): Promise<{ result: Attempt["result"]; deltaTimes: number[] }> {
  const started = performance.now();
  const deltaTimes: number[] = [];
  const onEvent = ({ type }: ModelEvent) => {
    if (type === "text" || type === "thinking") deltaTimes.push(Math.round(performance.now() - started));
  };
  const signal = AbortSignal.timeout(ATTEMPT_MS);
  const { result } = await attempt(live, request, { thinking: false, signal, now: Date.now, onEvent });
  const retry = "reason" in result && result.action !== "fallback" && retries > 0 && !signal.aborted;
  return retry ? ask(live, request, retries - 1) : { result, deltaTimes };
}

/** Servers that take a call may still refuse its result, so the result is sent too. */
async function probeToolCall(live: LiveModel): Promise<Probe["toolCall"] | Failure> {
  const lacksTools = () => live.lessons.noTools && live.model.toolCalls === "native";
  const result = lacksTools() ? undefined : (await ask(live, search)).result;
  if (!result || lacksTools()) return "unsupported";
  if ("reason" in result) return "none";
  const [call] = result.toolCalls;
  if (!call) return "none";
  const calls = result.toolCalls.map((each) => ({ ...each, output: FOUND }));
  const prompt = [...search.prompt, ...stepMessages({ thinking: result.thinking, calls })];
  const { result: answer } = await ask(live, { ...search, prompt });
  if ("reason" in answer && answer.reason !== "too_long") return answer;
  return call.name === "search_products" && `${call.input.query}`.includes(WANTED) ? "ok" : "wrong";
}

/**
 * Asks a model two short questions and sends it a tool's result, by the same path as a turn. The entry need not be
 * saved yet, and the running server's rests and counts are neither used nor changed. Never throws for a model's fault.
 * With `asks` off, it only checks that the entry has its address and key.
 */
export async function probeModel(
  entry: ModelConfig,
  env: ConfigSnapshot["env"],
  asks = true,
): Promise<Probe> {
  const model = resolveModel(entry.model, entry, env);
  const failed = (reason: ProbeFault, detail = ""): Probe => ({
    failure: { reason, ...explainFault(reason, detail, model) },
    ...UNTRIED,
  });
  if (model.lacks) return failed(`missing_${model.lacks}`);
  if (!asks) return { failure: null, ...UNTRIED };

  const live = createLiveModel(model, Date.now);
  // Loading is kept out of the time to the first token.
  await inspectOllamaModel(live);
  await warmOnce(live);
  // No shopper reads this, and text that was held back would hide whether it streams.
  live.thinks = false;
  const { result, deltaTimes } = await ask(live, greeting);
  const ranOn = "reason" in result;
  if (ranOn && result.reason !== "too_long") return failed(result.reason, result.detail);
  const toolCall = await probeToolCall(live);
  if (typeof toolCall !== "string")
    return failed(toolCall.reason, `把查询结果交回给它时：${toolCall.detail}`);
  return {
    failure: null,
    streaming: deltaTimes.length > 1,
    firstTokenMs: deltaTimes[0] ?? null,
    toolCall,
    thoughtAnyway: !ranOn && result.thinking !== "",
    ranOn,
    realWindow: await readRealWindow(model),
  };
}
