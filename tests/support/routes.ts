import { onTestFinished } from "vitest";
import type { ConfigInput } from "@/lib/config/schema";
import { SOCKET_ADDRESS_HEADER } from "@/lib/server/http/client-address";
import { createLog } from "@/lib/server/runtime/create-log";
import { installRuntime } from "@/lib/server/runtime/runtime";
import { rowsOf } from "./rows";
import { openTestRuntime } from "./runtime";
import { openShopper } from "./shopper";

const routes = Object.entries(
  import.meta.glob(
    "../../app/api/{health,visitors,chat,memory,products,purchases,requests,widget}/**/route.ts",
  ),
).map(([file, load]) => {
  const path = file.slice("../../app".length, -"/route.ts".length);
  return { pattern: new RegExp(`^${path.replace(/\[(\w+)\]/g, "(?<$1>[^/]+)")}$`), load };
});

/** Calls the public routes' handlers in this process, as if from one address. */
export async function callRoute(path: string, init: RequestInit = {}): Promise<Response> {
  const url = new URL(path, "http://daogou.test");
  const route = routes.find(({ pattern }) => pattern.test(url.pathname));
  const headers = { host: url.host, [SOCKET_ADDRESS_HEADER]: "192.0.2.1", ...init.headers };
  const request = new Request(url, { ...init, headers });
  const params = Promise.resolve(route.pattern.exec(url.pathname).groups);
  return (await route.load())[request.method](request, { params });
}

/** A runtime behind `callRoute` for one test, with a clock that the test moves and a log that it can read. */
export function openRoutes(config: ConfigInput = {}, env: Record<string, string> = {}) {
  // A Monday, 10:00 in Shanghai.
  const clock = { time: Date.parse("2026-03-02T10:00:00+08:00") };
  const logged: string[] = [];
  const log = createLog("info", { write: (line) => logged.push(line) });
  const rig = openTestRuntime(config, { env, log, now: () => clock.time });
  installRuntime(rig.runtime);
  onTestFinished(() => {
    rig.runtime.chat.closing = true;
    return rig.close();
  });
  return {
    runtime: rig.runtime,
    home: rig.home,
    db: rig.db,
    clock,
    logged,
    rows: (table: string) => rowsOf(rig.db, table),
    shopper: (options?: Parameters<typeof openShopper>[1]) => openShopper(callRoute, options),
  };
}
