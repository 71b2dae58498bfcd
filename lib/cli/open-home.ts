import { constants, setPriority } from "node:os";
import { dirname, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { retrying, storageFault } from "@/db/connection/faults";
import { prepareDatabase } from "@/db/open-database";
import { createRuntime } from "@/lib/server/runtime/create-runtime";
import type { Runtime } from "@/lib/server/runtime/runtime";

/** The command runs from its bundle, whose files all lie in dist/. */
export const packageRoot = dirname(import.meta.dirname);

export const home = resolve(process.env.DAOGOU_HOME || "data");

/** It is closed when the process ends. A database that is away is waited for, up to `waitMs`. */
export async function openHome(waitMs = 0): Promise<Runtime> {
  // Left alone on a large machine, V8 lets garbage grow to three times the live heap before collecting it.
  setFlagsFromString("--heap-growing-percent=40");
  const runtime = createRuntime({ home, packageRoot });
  process.once("exit", () => {
    for (const each of [runtime.encoders, runtime.meaning, runtime.db]) void each.close();
  });
  let told = waitMs === 0;
  await retrying(
    () => prepareDatabase(runtime.db),
    waitMs,
    (error) => {
      if (storageFault(error) !== "away") return false;
      if (!told) console.error(`${(error as Error).message}正在等它恢复…`);
      told = true;
      return true;
    },
  );
  await runtime.shareSettings();
  return runtime;
}

/** For a worker, which must leave the processor to the server. */
export function openHomeInBackground(): Promise<Runtime> {
  try {
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // Already lower than that.
  }
  return openHome();
}
