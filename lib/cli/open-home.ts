import { dirname, resolve } from "node:path";
import { createRuntime } from "@/lib/server/runtime/create-runtime";
import type { Runtime } from "@/lib/server/runtime/runtime";

/** The command runs from its bundle, whose files all lie in dist/. */
export const packageRoot = dirname(import.meta.dirname);

export const home = resolve(process.env.DAOGOU_HOME || "data");

export function openHome(): Runtime {
  return createRuntime({ home, packageRoot });
}
