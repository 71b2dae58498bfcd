import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import type { Database } from "@/db/connection/database";
import type { ModelConfig } from "@/lib/config/schema";
import type { ConfigSnapshot } from "@/lib/config/types";
import { callChain } from "./call-chain";
import { checkChain } from "./check-chain";
import { createLiveModel, type LiveModel, profileOf } from "./live-model";
import { ollamaAddress } from "./ollama/address";
import type { OllamaDetails } from "./ollama/api";
import { chooseInstalledModel, listInstalledModels } from "./ollama/discover";
import { inspectOllamaModel, warmOnce } from "./ollama/prepare-model";
import { type ModelUse, namesFor, resolveModel } from "./resolve-model";
import { createTokenBudget } from "./token-budget";
import type { Models } from "./types";

/** A busy Ollama can miss a look or two without having gone. */
const MISSES_UNTIL_GONE = 3;

export function createModels({ db, now, log }: { db: Database; now(): number; log: Logger }): Models {
  const budget = createTokenBudget(db, now, (err) => log.error({ err }, "token usage was not recorded"));
  const liveModels = new LRUCache<string, LiveModel>({ max: 100 });
  const details = new Map<string, OllamaDetails>();
  let discovered: Record<string, ModelConfig> = {};
  let misses = 0;

  const entriesOf = ({ config }: ConfigSnapshot) => config.models ?? discovered;

  const chainFor = (snapshot: ConfigSnapshot, use: ModelUse): LiveModel[] => {
    const entries = entriesOf(snapshot);
    return namesFor(use, Object.keys(entries), snapshot.config.roles).map((name) => {
      const model = resolveModel(name, entries[name] as ModelConfig, snapshot.env);
      const key = JSON.stringify(model);
      const live = liveModels.get(key) ?? createLiveModel(model, now);
      liveModels.set(key, live);
      return live;
    });
  };

  const discover = async ({ env }: ConfigSnapshot) => {
    const baseUrl = ollamaAddress(env);
    try {
      discovered = chooseInstalledModel(baseUrl, await listInstalledModels({ baseUrl }, details));
      misses = 0;
    } catch {
      if (++misses >= MISSES_UNTIL_GONE) discovered = {};
    }
  };

  return {
    call: (call) => callChain({ call, budget, now }, chainFor(call.snapshot, call.use)),
    profiles: (snapshot, use) =>
      chainFor(snapshot, use)
        .filter(({ model }) => !model.lacks)
        .map(profileOf),
    queued: (snapshot) => chainFor(snapshot, "chat").reduce((sum, { slots }) => sum + slots.queued(), 0),
    standings: (snapshot) =>
      chainFor(snapshot, "chat").map(({ model, health }) => ({ model, standing: health.standing() })),
    check: (snapshot, again) => checkChain({ budget, now }, snapshot, chainFor(snapshot, "chat"), again),
    async refresh(snapshot) {
      if (!snapshot.config.models) await discover(snapshot);
      const all = Object.keys(entriesOf(snapshot)).flatMap((name) => chainFor(snapshot, { name }));
      await Promise.all(all.map(inspectOllamaModel));
      // Loading can take a minute, and nothing need wait for it.
      const [first] = chainFor(snapshot, "chat");
      if (first) void warmOnce(first);
    },
  };
}
