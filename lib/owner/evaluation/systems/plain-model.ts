import type { LanguageModelV3 } from "@ai-sdk/provider";
import { extractReasoningMiddleware, wrapLanguageModel } from "ai";
import type { LiveModel } from "@/lib/models/live-model";
import { shapeRequest } from "@/lib/models/shape-request";

/**
 * A configured model as the AI SDK takes one. It gets the same wire, window and switches as in Daogou,
 * so that only the agent differs, and none of the repair.
 */
export function plainModel({ provider, model, size }: LiveModel, thinking: boolean): LanguageModelV3 {
  return wrapLanguageModel({
    middleware: extractReasoningMiddleware({ tagName: "think" }),
    model: {
      specificationVersion: "v3",
      provider: model.provider,
      modelId: model.model,
      supportedUrls: {},
      doGenerate: () => Promise.reject(new Error("Only streaming is supported.")),
      async doStream({ prompt, tools = [], toolChoice, abortSignal }) {
        const request = {
          prompt,
          tools: tools.filter((tool) => tool.type === "function"),
          answerOnly: toolChoice?.type === "none",
        };
        const shaped = shapeRequest(request, { ...model, toolCalls: "native" }, {}, thinking);
        return { stream: await provider({ ...shaped, maxOutputTokens: size.outputLimit(), abortSignal }) };
      },
    },
  });
}
