import type { SharedV3ProviderMetadata } from "@ai-sdk/provider";
import { isRecord, parseLooseJson } from "./loose-json";

/** A call as the model wrote it. */
export interface WrittenCall {
  id?: string;
  name: string;
  input: unknown;
  /** The markup was past reading; only the name could be made out. */
  garbled?: boolean;
  providerMetadata?: SharedV3ProviderMetadata;
}

/** With `toolNames`, an object without arguments is a call only if it names a tool, as other JSON has names too. */
export function callsInJson(value: unknown, toolNames?: string[]): WrittenCall[] {
  if (Array.isArray(value)) return value.flatMap((item) => callsInJson(item, toolNames));
  if (!isRecord(value)) return [];
  const inner = value.tool_calls ?? value.tool_call ?? value.function_call ?? value.function;
  if (typeof inner === "object") return callsInJson(inner, toolNames);
  const { name = value.tool ?? inner, ...rest } = value;
  if (typeof name !== "string") return [];
  const input = value.arguments ?? value.parameters ?? value.args;
  if (input !== undefined) return [{ name, input }];
  return !toolNames || toolNames.includes(name) ? [{ name, input: rest }] : [];
}

const XML_CALL = /(?:<function=|invoke name=")([\w.-]+)([\s\S]*?)(?=<function=|invoke name="|$)/g;
const XML_ARGUMENT = /parameter(?:=| name=")([\w-]+)(?:["\s][^<>]*)?>([\s\S]*?)<\//g;
const GLM_CALL = /^\s*([\w.-]+)\s*(?:<arg_key>|$)/;
const GLM_ARGUMENT = /<arg_key>([^<]*)<\/arg_key>\s*<arg_value>([\s\S]*?)<\/arg_value>/g;
/** GLM puts these around its answer, and at times around an argument. */
export const BOX_TAGS = ["<|begin_of_box|>", "<|end_of_box|>"];
/** The patterns here can take quadratic time, and no sound call is this long. */
export const MAX_CALL_LENGTH = 4000;

const argumentsIn = (markup: string, pattern: RegExp): Record<string, string> =>
  Object.fromEntries(
    [...markup.matchAll(pattern)].map(([, key = "", value = ""]) => [key.trim(), value.trim()]),
  );

/** The name of a call whose JSON cannot be read, so that the model can be told. */
export function garbledCall(markup: string): WrittenCall[] {
  const name = /["']name["']\s*:\s*["']([\w.-]+)/.exec(markup)?.[1];
  return name ? [{ name, input: {}, garbled: true }] : [];
}

/** Reads what stands between a call's tags: Hermes's JSON, a name before JSON, or the XML of newer templates. */
export function callsInTag(body: string): WrittenCall[] {
  if (body.length > MAX_CALL_LENGTH) {
    return callsInTag(body.slice(0, MAX_CALL_LENGTH)).map((call) => ({ ...call, garbled: true }));
  }
  const xml = [...body.matchAll(XML_CALL)].map(([, name = "", inside = ""]) => ({
    name,
    input: argumentsIn(inside, XML_ARGUMENT),
  }));
  if (xml.length > 0) return xml;
  const glmName = GLM_CALL.exec(body)?.[1];
  if (glmName) return [{ name: glmName, input: argumentsIn(body, GLM_ARGUMENT) }];
  const text = body.replace(/```\w*/g, "").trim();
  const [, name, input] = /^(?:[^{]*｜>)?\s*([\w.-]+)\s*(?:<[^>]*>\s*)?\(?(\{[\s\S]*\})/.exec(text) ?? [];
  if (name) return [{ name, input }];
  const calls = callsInJson(parseLooseJson(text));
  return calls.length > 0 ? calls : garbledCall(text);
}
