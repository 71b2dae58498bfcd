import {
  convertOpenAICompatibleChatUsage,
  mapOpenAICompatibleFinishReason,
} from "@ai-sdk/openai-compatible/internal";
import type { LanguageModelV3CallOptions, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { faultError } from "./fault";

const PLAIN_END = /^(stop|stop_sequence|end|end_turn|eos|eos_token|tool_calls?|tool_use|function_call)$/i;
const OUTPUT_LIMIT = /^(length|max_(output_)?tokens)$/i;
const FILTERED = /filter|sensitive|safety|prohibited|blocklist|recitation|refusal/i;
/** These name a cause, which is judged as an error's words are. */
const NAMES_CAUSE = /insufficient_system_resource|context/i;

/** Whether a reply ran into its output limit. Throws for any other finish reason that is not a plain end. */
export function ranIntoLimit(reason = "stop"): boolean {
  if (PLAIN_END.test(reason)) return false;
  if (OUTPUT_LIMIT.test(reason)) return true;
  if (FILTERED.test(reason)) throw faultError({ kind: "said", text: `content_filter (${reason})` });
  if (NAMES_CAUSE.test(reason)) throw faultError({ kind: "said", text: reason });
  throw faultError({ kind: "broken", text: `回答没有正常结束（${reason}）` });
}

export type Part = LanguageModelV3StreamPart;

/** Every call streams: some servers refuse to think otherwise, and the timeouts count tokens. */
export type Provider = (options: LanguageModelV3CallOptions) => Promise<ReadableStream<Part>>;

/**
 * Provider options under this key become fields of the request. The SDK echoes thought signatures only for
 * a provider of this name, and a gateway can hide Gemini behind any preset.
 */
export const PROVIDER_KEY = "google";

/** `reason` is in the server's own words. A count that is no number is taken as not reported. */
export function finishPart(reason: string | undefined, input: unknown, output: unknown): Part {
  const count = (tokens: unknown): number | undefined => (typeof tokens === "number" ? tokens : undefined);
  return {
    type: "finish",
    finishReason: { unified: mapOpenAICompatibleFinishReason(reason ?? "stop"), raw: reason },
    usage: convertOpenAICompatibleChatUsage({
      prompt_tokens: count(input),
      completion_tokens: count(output),
    }),
  };
}
