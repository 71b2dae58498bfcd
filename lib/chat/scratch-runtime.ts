import type { Runtime } from "@/lib/server/runtime/runtime";
import { createChatState } from "./chat-state";

export interface ScratchRuntime extends Runtime {
  close(): void;
}

/** The real shop with conversations that are thrown away on `close`. Only their faults are logged. */
export function scratchRuntime(real: Runtime): ScratchRuntime {
  const db = real.db.withScratchChat();
  const chat = createChatState(real.now);
  const level = real.log.isLevelEnabled("warn") ? "warn" : real.log.level;
  return {
    ...real,
    db,
    chat,
    log: real.log.child({ scratch: true }, { level }),
    close() {
      chat.closing = true;
      db.close();
    },
  };
}
