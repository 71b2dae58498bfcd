import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import { createMeaning } from "@/lib/chat/live-meaning";
import { CONFIG_FILE } from "@/lib/config/parse-config";
import type { ConfigInput } from "@/lib/config/schema";
import { createModels } from "@/lib/models/create-models";
import type { OwnerServices } from "../services";

export type ModelEntries = NonNullable<ConfigInput["models"]>;

export interface OpenShop {
  services: OwnerServices;
  /** At a fixed date each conversation has a clock of its own, so that replies can be timed. */
  forConversation(): OwnerServices;
  /** Changes when the files that the shop was imported from do. */
  digest?: string;
  close(): Promise<void>;
}

interface ShopPlan {
  name: string;
  /** The moment at which every conversation begins. Absent: the real time. */
  opening?: number;
  fill(services: OwnerServices): Promise<unknown>;
}

function clockFrom(opening: number): () => number {
  const start = performance.now();
  return () => opening + Math.round(performance.now() - start);
}

/** A shop in a temporary home. Of the owner's home it takes only the keys, `thinking`, `models` and the encoder. */
export async function openTemporaryShop(
  owner: OwnerServices,
  { name, opening, fill }: ShopPlan,
  models: ModelEntries,
): Promise<OpenShop> {
  const { packageRoot, log } = owner;
  const { config, env } = owner.config.current();
  const home = mkdtempSync(join(tmpdir(), "daogou-eval-"));
  const settings: ConfigInput = {
    shop: { name },
    models,
    thinking: config.thinking === "off" ? "off" : "indicator",
    limits: { tokensPerDay: Number.MAX_SAFE_INTEGER },
  };
  writeFileSync(join(home, CONFIG_FILE), stringify(settings));
  const startClock = (): (() => number) => (opening === undefined ? owner.now : clockFrom(opening));
  const created = owner.openAnother({ home, packageRoot, env, log, now: startClock() });
  // A failed model rests by the real clock.
  const timed = createModels({ db: created.db, now: Date.now, log });
  const meaning = createMeaning(created.db, owner.encoders, owner.db);
  const services = { ...created, models: timed, meaning };
  const close = async (): Promise<void> => {
    meaning.close();
    await services.db.close();
    rmSync(home, { recursive: true, force: true });
  };
  try {
    await fill(services);
    await services.models.refresh(services.config.current());
  } catch (error) {
    await close();
    throw error;
  }
  return { services, forConversation: () => ({ ...services, now: startClock() }), close };
}
