import { randomUUID } from "node:crypto";
import type { ToolCall } from "@/db/schema/chat/records";
import { partsOf } from "../message-text";
import type { ModelRequest } from "../types";
import { MAX_CALL_LENGTH, type WrittenCall } from "./parse-calls";
import { repairArguments, repairName } from "./repair-arguments";

const GARBLED = "这次调用不是完整的 JSON，请重新调用。";
/** Far more than a step runs; the rest are not worth the time to repair. */
const MAX_CALLS = 16;

/** Makes a reply's calls safe to run and to replay: known spellings, object arguments, unique ids, no twins. */
export function settleCalls(
  written: WrittenCall[],
  { prompt, tools }: ModelRequest,
  cut: boolean,
): ToolCall[] {
  const names = tools.map(({ name }) => name);
  const ids = new Set(
    prompt.flatMap((message) => partsOf(message, "tool-call").map((call) => call.toolCallId)),
  );
  const calls = new Map<string, ToolCall>();
  for (const call of written.slice(0, MAX_CALLS)) {
    // Servers refuse a history that holds a name with other characters.
    const name = repairName(call.name, names) ?? (call.name.replace(/[^\w-]/g, "").slice(0, 64) || "unknown");
    const schema = tools.find((tool) => tool.name === name)?.inputSchema ?? {};
    // Closing a cut-off call's brackets could turn 300 into 30.
    const isCut = cut && call === written.at(-1);
    const isTooLong = typeof call.input === "string" && call.input.length > MAX_CALL_LENGTH;
    const isWhole = !call.garbled && !isCut && !isTooLong;
    const read = isWhole ? repairArguments(call.input, schema) : { input: {}, unreadable: GARBLED };
    const id = call.id && !ids.has(call.id) ? call.id : `call_${randomUUID().slice(0, 8)}`;
    ids.add(id);
    const key = JSON.stringify([name, read]);
    const { providerMetadata } = call;
    if (!calls.has(key)) calls.set(key, { id, name, ...read, ...(providerMetadata && { providerMetadata }) });
  }
  return [...calls.values()];
}
