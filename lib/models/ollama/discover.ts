import { type ModelConfig, modelSchema } from "@/lib/config/schema";
import type { Server } from "../wire/send-request";
import { listOllamaTags, type OllamaDetails, type OllamaListing, showOllamaModel } from "./api";

export type InstalledModel = OllamaListing & OllamaDetails;

export const SUGGESTED_MODEL = "qwen3:4b-instruct";

const PREFERRED_WINDOW = 16384;
const COMFORTABLE_BILLIONS = 10;

/** `known` keeps details by digest, so that looking again costs one request. */
export async function listInstalledModels(
  server: Server,
  known = new Map<string, OllamaDetails>(),
): Promise<InstalledModel[]> {
  return Promise.all(
    (await listOllamaTags(server)).map(async (listing) => {
      const key = `${listing.name}@${listing.digest}`;
      const details = known.get(key) ?? (await showOllamaModel(server, listing.name).catch(() => undefined));
      if (details) known.set(key, details);
      return { ...listing, ...details };
    }),
  );
}

/** Families trained on Chinese first; then one that can answer without thinking; then the largest that an ordinary machine runs; then the smallest. */
function merit({ name, billions, onlyThinks }: InstalledModel): number {
  const family = /qwen|glm|deepseek|minicpm|internlm/i.test(name) && !/coder/i.test(name) ? 10_000 : 0;
  const directness = (onlyThinks ? -1000 : 0) + (/instruct/i.test(name) ? 0.001 : 0);
  return family + directness + (billions <= COMFORTABLE_BILLIONS ? billions : -billions);
}

/** A `models` map for the best installed model that can call tools, or an empty one. Never a cloud model. */
export function chooseInstalledModel(
  baseUrl: string,
  installed: InstalledModel[],
): Record<string, ModelConfig> {
  const [best] = installed
    .filter(({ capabilities, remote }) => capabilities?.includes("tools") && !remote)
    .sort((a, b) => merit(b) - merit(a) || a.name.localeCompare(b.name));
  if (!best) return {};
  const contextWindow = Math.min(PREFERRED_WINDOW, best.trainedWindow ?? PREFERRED_WINDOW);
  return {
    [best.name]: { ...modelSchema.parse({ provider: "ollama", model: best.name }), baseUrl, contextWindow },
  };
}
