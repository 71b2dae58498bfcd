import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { resolveBriefing } from "@/lib/agent/briefing";
import { ENV_FILE } from "@/lib/config/live-config";
import type { ModelConfig } from "@/lib/config/schema";
import type { ConfigSnapshot } from "@/lib/config/types";
import { createLiveModel, profileOf } from "@/lib/models/live-model";
import { type ResolvedModel, resolveModel } from "@/lib/models/resolve-model";
import { shopOf } from "@/lib/shop/shop";
import type { OwnerServices } from "../services";
import { probeModel } from "./probe-model";
import type { ModelReport } from "./types";

export function publicAddress(baseUrl: string): string {
  if (!baseUrl) return "";
  const { origin, pathname } = new URL(baseUrl);
  return origin + pathname.replace(/\/$/, "");
}

async function traceKey(
  home: string,
  { apiKeyEnv: variable, apiKey }: ResolvedModel,
): Promise<ModelReport["key"]> {
  if (!variable) return null;
  if (!apiKey) return { variable, source: "missing" };
  const text = await readFile(join(home, ENV_FILE)).then(
    (bytes) => new TextDecoder().decode(bytes),
    () => "",
  );
  const written: ConfigSnapshot["env"] = { ...parseEnv(text) };
  return { variable, source: written[variable]?.trim() === apiKey ? ".env" : "environment" };
}

export async function examineModel(
  services: OwnerServices,
  snapshot: ConfigSnapshot,
  { name, entry, roles }: { name: string; entry: ModelConfig; roles: ModelReport["roles"] },
  asks: boolean,
): Promise<ModelReport> {
  const model = resolveModel(name, entry, snapshot.env);
  const profile = profileOf(createLiveModel(model, services.now));
  const { systemPrompt, tools } = await resolveBriefing(
    shopOf(services),
    snapshot,
    "widget",
    profile.contextWindow,
  );
  return {
    name,
    provider: model.provider,
    server: model.preset.label,
    model: model.model,
    address: publicAddress(model.baseUrl),
    roles,
    hosted: model.hosted,
    toolCalls: model.toolCalls,
    key: await traceKey(services.home, model),
    contextWindow: profile.contextWindow,
    inputLimit: profile.inputLimit,
    fixedTokens: profile.estimate({ prompt: [{ role: "system", content: systemPrompt }], tools }),
    probe: await probeModel(entry, snapshot.env, asks),
  };
}
