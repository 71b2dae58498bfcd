import type { LanguageModelV3 } from "@ai-sdk/provider";

/** Every call streams: some servers refuse to think otherwise, and the timeouts count tokens. */
export type Provider = Omit<LanguageModelV3, "doGenerate">;

/**
 * Provider options under this key become fields of the request. The SDK echoes thought signatures only for
 * a provider of this name, and a gateway can hide Gemini behind any preset.
 */
export const PROVIDER_KEY = "google";
