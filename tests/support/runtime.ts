import { pino } from "pino";
import type { ConfigInput } from "@/lib/config/schema";
import type { HomeOptions } from "@/lib/owner/services";
import { createRuntime } from "@/lib/server/runtime/create-runtime";
import { shopOf } from "@/lib/shop/shop";
import { makeHome, packageRoot } from "./home";
import { databaseEnvOf } from "./postgres";

/** A runtime in this process, on a real database and a temporary home. */
export function openTestRuntime(config: ConfigInput = {}, options: Partial<HomeOptions> = {}) {
  const home = makeHome(config);
  const runtime = createRuntime({
    home: home.path,
    packageRoot,
    log: pino({ enabled: false }),
    env: {},
    databaseUrl: { ...databaseEnvOf(home.path), ...options.env }.DAOGOU_DATABASE_URL,
    ...options,
  });
  return {
    runtime,
    home,
    db: runtime.db,
    get shop() {
      return shopOf(runtime);
    },
    async close() {
      await runtime.db.close();
      home.remove();
    },
  };
}
