import type {
  JSONSchema7,
  JSONSchema7Definition,
  LanguageModelV3CallOptions,
  LanguageModelV3Message,
} from "@ai-sdk/provider";
import { partsOf, resultText, textOf } from "../message-text";
import type { ResolvedModel } from "../resolve-model";
import { PROVIDER_KEY } from "../wire/provider";

function toMessages(message: LanguageModelV3Message): object[] {
  if (message.role === "tool") {
    return partsOf(message, "tool-result").map((result) => ({
      role: "tool",
      content: resultText(result),
      tool_name: result.toolName,
      tool_call_id: result.toolCallId,
    }));
  }
  const calls = partsOf(message, "tool-call").map(({ toolCallId, toolName, input }) => ({
    id: toolCallId,
    function: { name: toolName, arguments: input },
  }));
  const images = partsOf(message, "file").map(({ data }) => data);
  if (calls.length === 0)
    return [{ role: message.role, content: textOf(message), ...(images[0] && { images }) }];
  // Common templates print a turn's text or its calls, never both, so the preamble goes.
  const thinking = textOf(message, "reasoning") || undefined;
  return [{ role: "assistant", content: "", thinking, tool_calls: calls }];
}

const LOST_KEYWORDS = { minimum: "最小", maximum: "最大", default: "默认", pattern: "格式" } as const;

/** Ollama drops these keywords from a schema, so the description states them. */
export function withLimitsInWords(schema: JSONSchema7): JSONSchema7 {
  const properties = Object.entries<JSONSchema7Definition>(schema.properties ?? {}).map(
    ([name, property]) => {
      if (typeof property !== "object") return [name, property];
      const limits = Object.entries(LOST_KEYWORDS).flatMap(([keyword, word]) => {
        const value = property[keyword as keyof typeof LOST_KEYWORDS];
        // zod gives every integer the bounds of a safe one, which tell a model nothing.
        return value === undefined || Math.abs(Number(value)) === Number.MAX_SAFE_INTEGER
          ? []
          : `${word}${value}`;
      });
      if (limits.length === 0) return [name, property];
      return [name, { ...property, description: `${property.description ?? ""}（${limits.join("，")}）` }];
    },
  );
  return { ...schema, properties: Object.fromEntries(properties) };
}

/** Warm-up and every call share this, since another `num_ctx` or `shift` would reload the model. */
export function ollamaChatBody(model: ResolvedModel, options: LanguageModelV3CallOptions): string {
  const tools = options.tools
    ?.filter((tool) => tool.type === "function")
    .map(({ name, description, inputSchema }) => ({
      type: "function",
      function: { name, description, parameters: withLimitsInWords(inputSchema) },
    }));
  return JSON.stringify({
    model: model.model,
    messages: options.prompt.flatMap(toMessages),
    tools: tools?.length ? tools : undefined,
    stream: true,
    keep_alive: "2h",
    // Otherwise an overflow silently drops the oldest messages.
    truncate: false,
    shift: false,
    options: { num_ctx: model.contextWindow, num_predict: options.maxOutputTokens },
    ...options.providerOptions?.[PROVIDER_KEY],
  });
}
