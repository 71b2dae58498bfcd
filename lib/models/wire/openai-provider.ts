import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModelV3StreamPart } from "@ai-sdk/provider";
import type { ResolvedModel } from "../resolve-model";
import { openStream } from "./open-stream";
import { type Outlet, readOpenAiEvents } from "./openai-events";
import { PROVIDER_KEY, type Provider, type SendPart } from "./provider";
import { type Detail, keepDetails } from "./reasoning-details";

/**
 * The SDK writes the request and reads calls, usage and the finish. Plain text goes from our `fetch` straight
 * to the returned stream, because the SDK's stages would cost more than all the rest of a reply.
 */
export function createOpenAiProvider({ baseUrl, model, apiKey, timeouts }: ResolvedModel): Provider {
  // Of all that belongs to one call, only its signal reaches `fetch` as it is.
  const outlets = new WeakMap<AbortSignal, Outlet>();
  const kept = keepDetails();
  const sdk = createOpenAICompatible({
    name: PROVIDER_KEY,
    baseURL: baseUrl,
    includeUsage: true,
    async fetch(url, init) {
      const signal = init?.signal as AbortSignal;
      const outlet = outlets.get(signal) as Outlet;
      const request = { url: `${url}`, apiKey, body: `${init?.body}`, signal };
      return new Response(
        await openStream<Uint8Array>(request, timeouts, (sink) => readOpenAiEvents(sink, outlet)),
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
          const details: Detail[] = [];
          outlets.set(call.signal, { sendPart, details });
          const signed = (part: LanguageModelV3StreamPart): LanguageModelV3StreamPart => {
            if (part.type !== "tool-call" || details.length === 0) return part;
            // The first call carries them for the whole step.
            const fields = {
              ...part.providerMetadata?.[PROVIDER_KEY],
              detailsId: kept.keep(details.splice(0)),
            };
            return { ...part, providerMetadata: { [PROVIDER_KEY]: fields } };
          };
          const relay = async () => {
            options.abortSignal?.throwIfAborted();
            options.abortSignal?.addEventListener("abort", abort);
            const prompt = kept.restore(options.prompt);
            const parts = (
              await sdk.doStream({ ...options, prompt, abortSignal: call.signal })
            ).stream.getReader();
            for (let next = await parts.read(); !next.done; next = await parts.read())
              sendPart(signed(next.value));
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
