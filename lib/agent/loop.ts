import { z } from "zod";
import type { ToolCall, ToolStep } from "@/db/schema/chat/records";
import { ownOrderCards } from "@/lib/shop/orders/look-up-order";
import { maskPersonalNumbers } from "@/lib/shop/privacy";
import { ownRequests } from "@/lib/shop/requests/follow-up";
import { type Briefing, modelsFor, resolveBriefing, SMALL_WINDOW } from "./briefing";
import { gatherEvidence } from "./check/evidence";
import type { Withheld } from "./check/gate";
import { checkOutput, type Spoken, takeBack } from "./checked-output";
import { type Background, gatherMaterial } from "./context/gather-material";
import { shortenRequest } from "./context/shorten";
import { type Material, writeFacts, writeRequest } from "./context/write-request";
import { sourcesOf } from "./evidence-sources";
import type { Ledger } from "./ledger";
import { reviewReply, type Written } from "./review";
import { ALL_TOOLS } from "./tools/all-tools";
import { requestLine } from "./tools/get-requests";
import type { TurnContext } from "./tools/tool";

const CALLS_A_STEP = 5;
const MOST_REPEATS = 3;
const MOST_REQUESTS = 3;

const signatureOf = ({ name, input }: ToolCall): string =>
  JSON.stringify([name, Object.entries(input).sort()]);

/** Steps are replayed to whichever model comes next. */
function withoutPersonalNumbers(call: ToolCall): ToolCall {
  const entries = Object.entries(call.input).map(([key, value]) => [
    key,
    typeof value === "string" && key !== "orderNo" ? maskPersonalNumbers(value) : value,
  ]);
  return { ...call, input: Object.fromEntries(entries) };
}

async function runCall(
  call: ToolCall,
  briefing: Briefing,
  context: TurnContext,
  ledger: Ledger,
): Promise<string> {
  const refuse = (error: string): string => {
    ledger.note({ type: "tool", name: call.name, by: "model", input: call.input, output: { error }, ms: 0 });
    return writeFacts({ error });
  };
  const names = briefing.tools.map(({ name }) => name);
  const tool = ALL_TOOLS.find(({ name }) => name === call.name && names.includes(name));
  if (!tool) return refuse(`没有这个工具。可用的工具：${names.join("、") || "无"}`);
  if (call.unreadable) return refuse(call.unreadable);
  const input = tool.input.safeParse(call.input);
  if (!input.success) return refuse(`参数有误：${z.prettifyError(input.error)}`);
  const run = () => tool.run(input.data, { ...context, skills: briefing.exposedSkills });
  return writeFacts((await ledger.run({ tool, input: input.data, run }, "model")).facts);
}

/** A call that was turned away for want of an order's digits is worth making again once the order is open. */
function openedSinceAsking({ findings }: Ledger): boolean {
  const [before, last] = findings.slice(-2).map(({ happened }) => happened?.type);
  return before === "order-asked" && last === "order-opened";
}

/** Runs one step's calls in order. A call made before is not run again, and its third time ends the looking. */
async function runCalls(
  { toolCalls, thinking }: { toolCalls: ToolCall[]; thinking: string },
  briefing: Briefing,
  context: TurnContext,
  ledger: Ledger,
): Promise<{ looping: boolean }> {
  const step: ToolStep = { thinking: maskPersonalNumbers(thinking) || undefined, calls: [] };
  ledger.steps.push(step);
  let looping = false;
  for (const call of toolCalls.slice(0, CALLS_A_STEP)) {
    const stored = withoutPersonalNumbers(call);
    const earlier = ledger.steps
      .flatMap(({ calls }) => calls)
      .filter((each) => signatureOf(each) === signatureOf(stored));
    looping ||= earlier.length + 1 >= MOST_REPEATS;
    const output =
      earlier[0] && !openedSinceAsking(ledger)
        ? writeFacts({ note: "这个调用已经有结果了，见上文。请直接回答顾客。" })
        : await runCall(call, briefing, context, ledger);
    step.calls.push({ ...stored, output });
  }
  return { looping };
}

export const MOST_STEPS = 6;

export interface LoopResult {
  /** `silent`: the model left nothing that may be shown. `unavailable`: no model could finish. */
  ending: "answered" | "stopped" | "silent" | "unavailable";
  model: string | null;
  spoken: Spoken;
}

const lettersIn = (text: string): number => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

/** An answer is lost when the check withheld its opening, where the conclusion stands, or most of it. */
function isLost(written: string, shown: string, withheld: Withheld[]): boolean {
  const lost = lettersIn(withheld.map(({ sentence }) => sentence).join());
  return lost > 0 && (lost >= lettersIn(shown) || !written.trimStart().startsWith(shown.slice(0, 2)));
}

/** Calls the model, runs the tools it asks for, and calls it again until it answers. */
export async function runLoop(
  context: TurnContext,
  ledger: Ledger,
  background: Omit<Background, "orders" | "requests">,
): Promise<LoopResult> {
  const { shop, turn } = context;
  const { snapshot, shopper, environment, signal } = turn;
  const { use } = modelsFor(turn);
  const [small, full] = await Promise.all([
    resolveBriefing(shop, snapshot, environment, 0),
    resolveBriefing(shop, snapshot, environment),
  ]);
  const briefingFor = (contextWindow: number): Briefing => (contextWindow < SMALL_WINDOW ? small : full);
  let orders = await ownOrderCards(shop, shopper);
  const requests = (await ownRequests(shop, shopper)).slice(0, MOST_REQUESTS).map(requestLine);
  const materialFor = await gatherMaterial(context, ledger, { ...background, orders, requests });
  const asked = new Map<string, Omit<Written, "text"> & { briefing: Briefing }>();
  const isReviewed = (name: string): boolean => !!asked.get(name)?.profile.reviewMs;
  const failed = new Set<string>();
  const spoken: Spoken = { text: "", cited: new Set(), named: new Set() };
  let model: string | null = null;
  let answerOnly = false;
  let retry: Material["retry"];

  for (let step = 1; ; step++) {
    const evidence = await gatherEvidence(shop, {
      ...sourcesOf(context, ledger, background),
      orders,
      requests,
    });
    const output = checkOutput(turn, ledger, evidence, spoken, isReviewed);
    const outcome = await turn.models.call({
      snapshot,
      use,
      failed,
      signal,
      clientAddress: environment === "widget" ? shopper.clientAddress : null,
      visitorId: shopper.visitorId,
      onEvent: output.onEvent,
      prepare(profile, limit) {
        const briefing = briefingFor(profile.contextWindow);
        const material = { ...materialFor(briefing, profile.vision), answerOnly, retry };
        asked.set(profile.name, { profile, briefing, material });
        return limit === undefined ? writeRequest(material) : shortenRequest(material, profile, limit);
      },
    });
    if (outcome.status !== "answered") {
      await output.finish(false);
      return { ending: outcome.status, model, spoken };
    }
    model = outcome.model;
    const writer = asked.get(model);
    const isAnswer = answerOnly || outcome.toolCalls.length === 0;
    // What is held before a tool call is dropped: it is not worth a review, and the status line says as much.
    if (isAnswer && writer && isReviewed(model)) {
      const verdicts = await reviewReply(turn, { ...writer, text: outcome.text }, ledger.note);
      if (signal.aborted) return { ending: "stopped", model, spoken };
      output.release(outcome.text, verdicts);
    }
    const withheld = await output.finish(true);
    if (isAnswer) {
      if (!isLost(outcome.text, spoken.text, withheld))
        return {
          ending: outcome.text.trim() && lettersIn(spoken.text) > 0 ? "answered" : "silent",
          model,
          spoken,
        };
      takeBack(turn.reply, spoken);
      if (retry) return { ending: "silent", model, spoken };
      retry = { said: outcome.text, failed: withheld.flatMap(({ words }) => words || []) };
      answerOnly = true;
      continue;
    }

    const { looping } = await runCalls(outcome, writer?.briefing ?? full, context, ledger);
    if (signal.aborted) return { ending: "stopped", model, spoken };
    if (ledger.findings.some(({ final }) => final)) return { ending: "silent", model, spoken };
    answerOnly = looping || step + 1 === MOST_STEPS;
    orders = await ownOrderCards(shop, shopper);
  }
}
