import type { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import type { Database } from "@/db/connection/database";
import type { ChatState } from "@/lib/chat/chat-state";
import type { LiveMeaning } from "@/lib/chat/live-meaning";
import type { Trial } from "@/lib/chat/trial";
import type { LiveConfig } from "@/lib/config/types";
import type { Encoders } from "@/lib/models/encoding/types";
import type { Models } from "@/lib/models/types";
import type { Auth } from "@/lib/owner/console/types";
import type { Shop } from "@/lib/shop/types";

/** Everything that exists once in a process. Next may load a module many times, so no module keeps state. */
export interface Runtime {
  home: string;
  packageRoot: string;
  db: Database;
  config: LiveConfig;
  chat: ChatState;
  models: Models;
  encoders: Encoders;
  meaning: LiveMeaning;
  /** The playground's open conversations. One that is dropped from here is closed. */
  trials: LRUCache<string, Trial>;
  /** Never given a message's text or a secret. */
  log: Logger;
  now(): number;
  /** The console's passwords and sessions, loaded on first use. */
  auth(): Promise<Auth>;
}

const holder = globalThis as { daogouRuntime?: Runtime };

export function installRuntime(runtime: Runtime): void {
  holder.daogouRuntime = runtime;
}

/** The runtime of the running server, for routes and pages. */
export function getRuntime(): Runtime {
  if (!holder.daogouRuntime) throw new Error("No runtime: start the server with `daogou serve`.");
  return holder.daogouRuntime;
}

export function shopOf({ db, config, now, meaning }: Runtime): Shop {
  return { db, now, meaning, settings: config.current().config.shop };
}
