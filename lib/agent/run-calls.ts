import { z } from "zod";
import type { ToolCall, ToolStep } from "@/db/schema/chat/records";
import { maskPersonalNumbers } from "@/lib/shop/privacy";
import type { Briefing } from "./briefing";
import { writeFacts } from "./context/write-request";
import type { Ledger } from "./ledger";
import { ALL_TOOLS } from "./tools/all-tools";
import type { TurnContext } from "./tools/tool";

const CALLS_A_STEP = 5;
const MOST_REPEATS = 3;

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
export async function runCalls(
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
