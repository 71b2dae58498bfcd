import { pino } from "pino";
import { prepareDatabase } from "@/db/open-database";
import type { ConfigInput } from "@/lib/config/schema";
import { createRuntime } from "@/lib/server/runtime/create-runtime";
import { startDaogou } from "../../support/daogou";
import { makeHome, packageRoot } from "../../support/home";
import { startModelServer } from "../../support/model-server";
import { freePort } from "../../support/ports";
import { databaseEnvOf } from "../../support/postgres";
import { ANSWER } from "../faults/served-shop";

/** Two servers with a home each, started at once on an empty database, with a scripted model. */
export async function startReplicas(
  config: ConfigInput = {},
  more: Record<string, string> = {},
  databaseUrl?: string,
) {
  const model = await startModelServer(() => ({ text: ANSWER }));
  const settings = { models: { scripted: { ...model.config, maxConcurrent: 500 } }, ...config };
  const homes = [makeHome(settings), makeHome(settings), makeHome(settings)];
  const env = { ...databaseEnvOf(homes[0].path, databaseUrl), ...more };
  const replicaIn = async (home: (typeof homes)[0]) => {
    const PORT = `${await freePort()}`;
    const start = async () => Object.assign(replica, await startDaogou(home.path, { ...env, PORT }));
    const replica = { home, start } as { home: typeof home; start: typeof start } & Awaited<
      ReturnType<typeof startDaogou>
    >;
    return start();
  };
  const [a, b] = await Promise.all(homes.slice(0, 2).map(replicaIn));
  // A third process on the database, which does what staff do in the console.
  const office = createRuntime({ home: homes[2].path, packageRoot, env, log: pino({ enabled: false }) });
  await prepareDatabase(office.db);
  return {
    a,
    b,
    model,
    office,
    env,
    settings,
    async close() {
      await Promise.all([a.stop("SIGKILL"), b.stop("SIGKILL"), office.db.close(), model.close()]);
      for (const home of homes) home.remove();
    },
  };
}

export type Replicas = Awaited<ReturnType<typeof startReplicas>>;
