import { pino } from "pino";
import type { ConfigInput } from "@/lib/config/schema";
import type { HomeOptions } from "@/lib/owner/services";
import { createRuntime } from "@/lib/server/runtime/create-runtime";
import { shopOf } from "@/lib/shop/shop";
import { makeHome, packageRoot } from "./home";

/** A runtime in this process, on real SQLite files in a temporary home. */
export function openTestRuntime(config: ConfigInput = {}, options: Partial<HomeOptions> = {}) {
  const home = makeHome(config);
  const runtime = createRuntime({
    home: home.path,
    packageRoot,
    env: {},
    log: pino({ enabled: false }),
    ...options,
  });
  return {
    runtime,
    home,
    db: runtime.db,
    get shop() {
      return shopOf(runtime);
    },
    close() {
      runtime.db.close();
      home.remove();
    },
  };
}
