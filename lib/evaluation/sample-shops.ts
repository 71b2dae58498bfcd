import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import demoShop from "@/db/demo/shop.json";
import { CONFIG_FILE } from "@/lib/config/parse-config";
import type { ConfigInput } from "@/lib/config/schema";
import { loadDemoIfNew } from "@/lib/demo/load-demo";
import { importFile } from "@/lib/importing/import-file";
import { createModels } from "@/lib/models/create-models";
import { createRuntime } from "@/lib/runtime/create-runtime";
import { type Runtime, shopOf } from "@/lib/runtime/runtime";
import type { SampleShop } from "./case-schema";
import { casesFolder } from "./load-cases";

/** Every conversation begins at this moment, which the cases' sales and return windows assume. */
const OPENING = Date.parse(`${demoShop.anchorDay}T10:00:00+08:00`);
const NAMES: Record<SampleShop, string> = { demo: "岩鹭影具", tea: "栖云茶舍" };

export interface OpenShop {
  runtime: Runtime;
  /** Sets the clock back to the opening moment. It runs on from there, so that replies can be timed. */
  rewind(): void;
  close(): void;
}

async function loadTeaShop(runtime: Runtime): Promise<void> {
  for (const kind of ["products", "orders", "policies"] as const) {
    const name = `${kind}.csv`;
    const bytes = readFileSync(join(casesFolder(runtime.packageRoot), "tea-shop", name));
    const [bad] = (await importFile(shopOf(runtime), { kind, name, bytes })).rejected;
    if (bad) throw new Error(`评测数据 ${name} 第 ${bad.row} 行有误：${bad.reason}`);
  }
}

/** A sample shop in a temporary home. Of the owner's home it takes only the keys, `thinking` and `models`. */
export async function openSampleShop(
  owner: Runtime,
  name: SampleShop,
  models: NonNullable<ConfigInput["models"]>,
): Promise<OpenShop> {
  const { packageRoot, log } = owner;
  const { config, env } = owner.config.current();
  const home = mkdtempSync(join(tmpdir(), "daogou-eval-"));
  const settings: ConfigInput = {
    shop: { name: NAMES[name] },
    models,
    thinking: config.thinking === "off" ? "off" : "indicator",
    limits: { tokensPerDay: Number.MAX_SAFE_INTEGER },
  };
  writeFileSync(join(home, CONFIG_FILE), stringify(settings));
  let rewoundAt = performance.now();
  const now = (): number => OPENING + Math.round(performance.now() - rewoundAt);
  const created = createRuntime({ home, packageRoot, env, log, now });
  // A failed model rests by the real clock.
  const runtime = { ...created, models: createModels({ db: created.db, now: Date.now, log }) };
  const close = (): void => {
    runtime.db.close();
    rmSync(home, { recursive: true, force: true });
  };
  try {
    await (name === "demo" ? loadDemoIfNew(runtime) : loadTeaShop(runtime));
    await runtime.models.refresh(runtime.config.current());
  } catch (error) {
    close();
    throw error;
  }
  const rewind = (): void => {
    rewoundAt = performance.now();
  };
  return { runtime, rewind, close };
}
