import type { OwnerServices } from "@/lib/owner/services";

/** Everything that exists once in a process. Next may load a module many times, so no module keeps state. */
export type Runtime = OwnerServices;

const holder = globalThis as { daogouRuntime?: Runtime };

export function installRuntime(runtime: Runtime): void {
  holder.daogouRuntime = runtime;
}

/** The runtime of the running server, for routes and pages. */
export function getRuntime(): Runtime {
  if (!holder.daogouRuntime) throw new Error("No runtime: start the server with `daogou serve`.");
  return holder.daogouRuntime;
}
