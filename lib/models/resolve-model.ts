import type { Config, ModelConfig } from "@/lib/config/schema";
import type { ConfigSnapshot } from "@/lib/config/types";
import { ollamaAddress } from "./ollama/address";
import { type Preset, presetOf } from "./presets";

/** An entry of `models` with its defaults filled in: exactly one server and one key. Never log it. */
export interface ResolvedModel extends Omit<ModelConfig, "preset"> {
  name: string;
  preset: Preset;
  baseUrl: string;
  apiKey?: string;
  hosted: boolean;
  reviews: boolean;
  contextWindow: number;
  maxConcurrent: number;
  timeouts: { firstTokenMs: number; stallMs: number };
  /** Why it must not be called. */
  lacks?: "key" | "address";
}

const OWN_NETWORK =
  /^((127|10)(\.\d+){3}|(192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[(::1|f[cd]\w\w:.*)\]|[\w-]+|.+\.(local|lan|internal|localhost))$/;

export function resolveModel(name: string, entry: ModelConfig, env: ConfigSnapshot["env"]): ResolvedModel {
  const preset = presetOf(entry);
  const isOllama = entry.provider === "ollama";
  // Owners paste whichever address they were given, so a path that the provider adds itself is cut off.
  const baseUrl = (entry.baseUrl ?? (isOllama ? ollamaAddress(env) : (preset.baseUrl ?? ""))).replace(
    isOllama ? /(\/(v1|api(\/chat)?))?\/*$/ : /(\/chat\/completions)?\/*$/,
    "",
  );
  const apiKey = (entry.apiKeyEnv && env[entry.apiKeyEnv]?.trim()) || undefined;
  const isRemote = !baseUrl || !OWN_NETWORK.test(new URL(baseUrl).hostname);
  // Ollama passes a `-cloud` model's prompts on to its own service.
  const hosted = entry.hosted ?? preset.hosted ?? (isRemote || /[:-]cloud$/.test(entry.model));
  return {
    ...entry,
    name,
    preset,
    baseUrl,
    apiKey,
    hosted,
    // A model on the owner's machine is mostly small and slow, and its verdicts are not to be relied on.
    reviews: entry.review ? entry.review === "on" : hosted,
    contextWindow: entry.contextWindow ?? preset.contextWindow ?? 16384,
    // Ollama answers one at a time by default, and time spent in its queue would count as a timeout.
    maxConcurrent: entry.maxConcurrent ?? preset.maxConcurrent ?? (isOllama ? 2 : 64),
    // A local model may have to load and read the prompt on a CPU, and Ollama is silent while it writes a call.
    timeouts: {
      firstTokenMs: (entry.firstTokenSeconds ?? (hosted ? 20 : 90)) * 1000,
      stallMs: (entry.stallSeconds ?? (hosted ? 20 : 45)) * 1000,
    },
    lacks: baseUrl ? (entry.apiKeyEnv && !apiKey ? "key" : undefined) : "address",
  };
}

/** `chat` is the default model and then its fallbacks; a name is that model alone. */
export type ModelUse = "chat" | "compression" | { name: string };

/** Roles are never inferred, except that a lone model, apart from the embedding one, is the default. */
export function namesFor(use: ModelUse, names: string[], roles: Config["roles"]): string[] {
  const talking = names.filter((name) => name !== roles.embedding);
  const lone = talking.length === 1 ? talking[0] : undefined;
  const wanted =
    use === "chat"
      ? [roles.default ?? lone, ...roles.fallback]
      : [use === "compression" ? roles.compression : use.name];
  return [...new Set(wanted)].filter((name): name is string => name !== undefined && names.includes(name));
}
