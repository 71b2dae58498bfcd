import { dirname, resolve } from "node:path";
import { createRuntime } from "@/lib/runtime/create-runtime";
import type { Runtime } from "@/lib/runtime/runtime";

/** The command runs from its bundle, whose files all lie in dist/. */
export const packageRoot = dirname(import.meta.dirname);

export const home = resolve(process.env.DAOGOU_HOME || "data");

export function openHome(): Runtime {
  return createRuntime({ home, packageRoot });
}
