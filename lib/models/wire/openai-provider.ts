import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { ResolvedModel } from "../resolve-model";
import { openStream } from "./open-stream";
import { readOpenAiEvents } from "./openai-events";
import { PROVIDER_KEY, type Provider } from "./provider";

export function createOpenAiProvider({ baseUrl, model, apiKey, timeouts }: ResolvedModel): Provider {
  return createOpenAICompatible({
    name: PROVIDER_KEY,
    baseURL: baseUrl,
    includeUsage: true,
    async fetch(url, init) {
      const request = { url: `${url}`, apiKey, body: `${init?.body}`, signal: init?.signal ?? undefined };
      return new Response(await openStream(request, timeouts, readOpenAiEvents));
    },
  }).chatModel(model);
}
