import type { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import type { LiveMeaning } from "@/lib/chat/live-meaning";
import type { ChatServices } from "@/lib/chat/services";
import type { Trial } from "@/lib/chat/trial";
import type { Folders } from "@/lib/config/types";
import type { Encoders } from "@/lib/models/encoding/types";
import type { Auth } from "./console/types";

export interface HomeOptions extends Folders {
  env?: Record<string, string | undefined>;
  log?: Logger;
  now?: () => number;
}

/** An open home, as the console, the doctor and the evaluation use it. */
export interface OwnerServices extends ChatServices, Folders {
  encoders: Encoders;
  meaning: LiveMeaning;
  /** The playground's open conversations. One that is dropped from here is closed. */
  trials: LRUCache<string, Trial>;
  /** The console's passwords and sessions, loaded on first use. */
  auth(): Promise<Auth>;
  /** Exchanges changes of settings with the other servers, where there may be any. */
  shareSettings(): Promise<void>;
  /** An empty shop in another home and in the same kind of database, for an evaluation. */
  openAnother(options: HomeOptions): OwnerServices;
}
