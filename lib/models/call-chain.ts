import { type Asked, askModel, type CallContext, isBarred, traceFailure } from "./ask-model";
import { type LiveModel, profileOf } from "./live-model";
import type { ModelOutcome } from "./types";

/** After each refusal, the share of the limit to aim for: the server has shown that our count is off. */
const SHORTENINGS = [1, 0.7, 0.7, 0.7];

async function askWhole(context: CallContext, live: LiveModel, isLast: boolean): Promise<Asked> {
  const { call } = context;
  const profile = profileOf(live);
  const request = call.prepare(profile);
  const tokens = profile.estimate(request);
  if (tokens <= profile.inputLimit) return askModel(context, live, request, isLast);
  const detail = `请求约 ${tokens} token，超过它的上限 ${profile.inputLimit}`;
  traceFailure(call, live, { reason: "too_large", action: isLast ? "compress" : "fallback", detail });
  return "too-large";
}

async function askShortened(context: CallContext, live: LiveModel): Promise<Asked> {
  const { call } = context;
  for (const share of SHORTENINGS) {
    const profile = profileOf(live);
    const request = call.prepare(profile, Math.floor(profile.inputLimit * share));
    if (profile.estimate(request) > profile.inputLimit) break;
    const asked = await askModel(context, live, request, true);
    if (asked !== "too-large") return asked;
  }
  traceFailure(call, live, { reason: "too_large", action: "fallback", detail: "缩短后仍然放不下" });
  return "failed";
}

/** Tries each model that takes the whole request, in order, and only then shortens it for the others. */
export async function callChain(context: CallContext, chain: LiveModel[]): Promise<ModelOutcome> {
  const { call } = context;
  const queue = chain
    .filter(({ model }) => !call.failed.has(model.name))
    .map((live) => ({ live, whole: true }));
  for (let next = queue.shift(); next && !call.signal.aborted; next = queue.shift()) {
    const { live, whole } = next;
    const isLast = queue.every((other) => other.live.model.lacks || other.live.health.resting());
    let asked: Asked = "failed";
    if (!(await isBarred(context, live))) {
      asked = await (whole ? askWhole(context, live, isLast) : askShortened(context, live));
    }
    if (call.signal.aborted) break;
    if (asked === "too-large") queue.push({ live, whole: false });
    else if (asked === "failed") call.failed.add(live.model.name);
    else return asked;
  }
  return { status: call.signal.aborted ? "stopped" : "unavailable" };
}
