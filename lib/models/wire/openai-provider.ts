import { convertToOpenAICompatibleChatMessages, prepareTools } from "@ai-sdk/openai-compatible/internal";
import type { ResolvedModel } from "../resolve-model";
import { openStream } from "./open-stream";
import { readOpenAiEvents } from "./openai-events";
import { PROVIDER_KEY, type Provider } from "./provider";
import { keepDetails } from "./reasoning-details";

/**
 * The SDK writes the messages and tools. The reply is read here, as Ollama's is, because the SDK's reader costs
 * more by the token than all the rest of a turn.
 */
export function createOpenAiProvider({ baseUrl, model, apiKey, timeouts }: ResolvedModel): Provider {
  const kept = keepDetails();
  return (options) => {
    const { tools, toolChoice } = prepareTools({ tools: options.tools, toolChoice: options.toolChoice });
    const body = JSON.stringify({
      model,
      max_tokens: options.maxOutputTokens,
      ...options.providerOptions?.[PROVIDER_KEY],
      messages: convertToOpenAICompatibleChatMessages(kept.restore(options.prompt)),
      tools,
      tool_choice: toolChoice,
      stream: true,
      stream_options: { include_usage: true },
    });
    const request = { url: `${baseUrl}/chat/completions`, apiKey, body, signal: options.abortSignal };
    return openStream(request, timeouts, (sink) => readOpenAiEvents(sink, kept));
  };
}
