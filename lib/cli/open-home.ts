import { constants, setPriority } from "node:os";
import { dirname, resolve } from "node:path";
import { createRuntime } from "@/lib/server/runtime/create-runtime";
import type { Runtime } from "@/lib/server/runtime/runtime";

/** The command runs from its bundle, whose files all lie in dist/. */
export const packageRoot = dirname(import.meta.dirname);

export const home = resolve(process.env.DAOGOU_HOME || "data");

/** It is closed when the process ends. */
export function openHome(): Runtime {
  const runtime = createRuntime({ home, packageRoot });
  process.once("exit", () => {
    for (const each of [runtime.encoders, runtime.meaning, runtime.db]) each.close();
  });
  return runtime;
}

/** For a worker, which must leave the processor to the server. */
export function openHomeInBackground(): Runtime {
  try {
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // Already lower than that.
  }
  return openHome();
}
