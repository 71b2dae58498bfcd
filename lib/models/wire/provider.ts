import type { LanguageModelV3, LanguageModelV3StreamPart } from "@ai-sdk/provider";

/** Every call streams: some servers refuse to think otherwise, and the timeouts count tokens. */
export type Provider = Omit<LanguageModelV3, "doGenerate">;

export type SendPart = (part: LanguageModelV3StreamPart) => void;

/**
 * Provider options under this key become fields of the request. The SDK echoes thought signatures only for
 * a provider of this name, and a gateway can hide Gemini behind any preset.
 */
export const PROVIDER_KEY = "google";
