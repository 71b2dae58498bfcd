import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModelV3StreamPart } from "@ai-sdk/provider";
import type { ResolvedModel } from "../resolve-model";
import { openStream } from "./open-stream";
import { readOpenAiEvents } from "./openai-events";
import { PROVIDER_KEY, type Provider, type SendPart } from "./provider";

/**
 * The SDK writes the request and reads calls, usage and the finish. Plain text goes from our `fetch` straight
 * to the returned stream, because the SDK's stages would cost more than all the rest of a reply.
 */
export function createOpenAiProvider({ baseUrl, model, apiKey, timeouts }: ResolvedModel): Provider {
  // Of all that belongs to one call, only its signal reaches `fetch` as it is.
  const outlets = new WeakMap<AbortSignal, SendPart>();
  const sdk = createOpenAICompatible({
    name: PROVIDER_KEY,
    baseURL: baseUrl,
    includeUsage: true,
    async fetch(url, init) {
      const signal = init?.signal as AbortSignal;
      const sendPart = outlets.get(signal) as SendPart;
      const request = { url: `${url}`, apiKey, body: `${init?.body}`, signal };
      return new Response(
        await openStream<Uint8Array>(request, timeouts, (sink) => readOpenAiEvents(sink, sendPart)),
      );
    },
  }).chatModel(model);

  return {
    specificationVersion: "v3",
    provider: "openai-compatible",
    modelId: model,
    supportedUrls: {},
    async doStream(options) {
      const call = new AbortController();
      const abort = () => call.abort();
      const stream = new ReadableStream<LanguageModelV3StreamPart>({
        start(controller) {
          const sendPart: SendPart = (part) => call.signal.aborted || controller.enqueue(part);
          outlets.set(call.signal, sendPart);
          const relay = async () => {
            options.abortSignal?.throwIfAborted();
            options.abortSignal?.addEventListener("abort", abort);
            const parts = (await sdk.doStream({ ...options, abortSignal: call.signal })).stream.getReader();
            for (let next = await parts.read(); !next.done; next = await parts.read()) sendPart(next.value);
            controller.close();
          };
          relay()
            .catch((error) => {
              abort();
              controller.error(error);
            })
            .finally(() => options.abortSignal?.removeEventListener("abort", abort));
        },
        cancel: abort,
      });
      return { stream };
    },
  };
}
