import type { ConfigSnapshot } from "@/lib/config/types";
import { ollamaAddress } from "@/lib/models/ollama/address";
import { resolveModel } from "@/lib/models/resolve-model";
import type { Server } from "@/lib/models/wire/send-request";

/** The Ollama that the settings list and download to: a configured one, or else the local one. */
export function ollamaServerOf({ config, env }: ConfigSnapshot): Server & { apiKeyEnv?: string } {
  const entry = Object.values(config.models ?? {}).find(({ provider }) => provider === "ollama");
  if (!entry) return { baseUrl: ollamaAddress(env) };
  const { baseUrl, apiKey, apiKeyEnv } = resolveModel(entry.model, entry, env);
  return { baseUrl, apiKey, apiKeyEnv };
}
