import { setTimeout } from "node:timers/promises";
import type { TraceEntry } from "@/lib/protocol/trace";
import { type Answer, attempt } from "./attempt";
import type { Failure } from "./classify-failure";
import type { LiveModel } from "./live-model";
import type { TokenBudget } from "./token-budget";
import type { ModelCall, ModelEvent, ModelRequest } from "./types";

export interface CallContext {
  call: ModelCall;
  budget: TokenBudget;
  now(): number;
}

/** `too-large` leaves the model open to a shorter request. */
export type Asked = Answer | "failed" | "too-large";

const RETRY_PAUSE_MS = 200;
const MAX_LESSONS = 3;

export function traceFailure(
  call: ModelCall,
  { model }: LiveModel,
  { reason, action, detail }: Omit<TraceEntry & { type: "failure" }, "type" | "model">,
): void {
  call.onEvent({ type: "trace", entry: { type: "failure", model: model.name, reason, action, detail } });
}

/** Traces why a model may not be called now, if there is a reason. */
export async function isBarred({ call, budget }: CallContext, live: LiveModel): Promise<boolean> {
  const bar = (reason: string, detail: string) => {
    traceFailure(call, live, { reason, action: "fallback", detail });
    return true;
  };
  const { lacks } = live.model;
  if (lacks) return bar(`missing_${lacks}`, lacks === "key" ? "没有找到密钥" : "没有填写 baseUrl");
  const spent = await budget.exhausted(call.snapshot.config, call.clientAddress);
  if (spent)
    return bar("daily_limit", spent === "shop" ? "今天的 token 额度已用完" : "这个地址今天的份额已用完");
  const cause = live.health.resting();
  return cause ? bar("resting", `暂停使用，上次的故障：${cause.detail}`) : false;
}

/** One attempt, with its cost recorded and, if it fails, its text withdrawn. */
async function attemptAndAccount(
  context: CallContext,
  live: LiveModel,
  request: ModelRequest,
  thinking: boolean,
) {
  const { call, budget, now } = context;
  const { name, price } = live.model;
  const started = performance.now();
  let hasText = false;
  const onEvent = (event: ModelEvent) => {
    if (event.type === "text" || event.type === "reset") hasText = event.type === "text";
    if (!call.signal.aborted) call.onEvent(event);
  };
  call.onEvent({ type: "start", model: name });
  const { result, usage } = await attempt(live, request, { thinking, signal: call.signal, now, onEvent });
  if ("reason" in result && hasText) onEvent({ type: "reset" });
  if (usage) {
    const { inputTokens, outputTokens } = usage;
    // Prices are yuan for a million tokens. Cents keep their fraction, since most calls cost less than one.
    const cost = price ? (inputTokens * price.input + outputTokens * price.output) / 10_000 : 0;
    const ms = Math.round(performance.now() - started);
    call.onEvent({ type: "trace", entry: { type: "model", model: name, ...usage, cost, ms } });
    budget.spend(call.snapshot.config, call.clientAddress, inputTokens + outputTokens);
  }
  return result;
}

async function askWithRetry(context: CallContext, live: LiveModel, first: ModelRequest, isLast: boolean) {
  const { call } = context;
  let request = first;
  let thinking = call.snapshot.config.thinking !== "off" && !call.withoutThinking;
  let retries = 1;
  let lessons = MAX_LESSONS;
  const mayRetry = ({ action, reason, retryAfterMs }: Failure, learned: boolean): boolean => {
    if (action !== "retry" || retryAfterMs) return false;
    if (reason === "unsupported") return learned && lessons-- > 0;
    if (reason === "too_long" && !(thinking && live.thinks)) return false;
    // A model that died in mid-reply gets a second chance only when no other could finish.
    return (reason !== "broken_stream" || isLast) && retries-- > 0;
  };

  while (true) {
    const known = JSON.stringify(live.lessons);
    const result = await attemptAndAccount(context, live, request, thinking);
    if (!("reason" in result)) {
      live.health.succeeded();
      return result;
    }
    if (call.signal.aborted) return "failed";
    const retry = mayRetry(result, known !== JSON.stringify(live.lessons));
    const action = result.action === "compress" && isLast ? "compress" : "fallback";
    traceFailure(call, live, { ...result, action: retry ? "retry" : action });
    if (!retry) {
      live.health.failed(result);
      return result.action === "compress" ? "too-large" : "failed";
    }
    if (result.reason === "empty" || result.reason === "too_long") {
      // The same request would likely end the same way: spent on thinking, or on a call it may not make.
      thinking = false;
      if (request.answerOnly) request = { ...request, tools: [] };
    } else if (result.reason !== "unsupported") await setTimeout(RETRY_PAUSE_MS);
  }
}

/** Asks one model, waiting for a slot and retrying where that can help. `isLast`: no other is left to try. */
export async function askModel(
  context: CallContext,
  live: LiveModel,
  request: ModelRequest,
  isLast: boolean,
): Promise<Asked> {
  const { call } = context;
  let waited = false;
  const work = async (): Promise<Asked> => {
    if ((waited || live.health.resting()) && (await isBarred(context, live))) return "failed";
    const trial = live.health.begin();
    return askWithRetry(context, live, request, isLast).finally(trial.end);
  };
  const asker = { visitor: call.visitorId ?? "", address: call.clientAddress ?? "" };
  const asked = await live.slots.run(asker, work, call.signal, () => {
    waited = true;
    call.onEvent({ type: "queued" });
  });
  if (!asked && !call.signal.aborted) {
    traceFailure(call, live, { reason: "queue_full", action: "fallback", detail: "排队的对话太多" });
  }
  return asked ?? "failed";
}
