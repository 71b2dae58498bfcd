import type { Logger } from "pino";
import type { ConfigSnapshot } from "@/lib/config/types";
import type { Models } from "@/lib/models/types";
import type { ShopSource } from "@/lib/shop/shop";
import { type ChatState, createChatState } from "./chat-state";
import type { PhotoCleaner } from "./clean-photo";

/** `model` when there is a model to try, whether or not it is answering just now. */
export function modeOf({ models }: ChatServices, snapshot: ConfigSnapshot): "model" | "basic" {
  return models.profiles(snapshot, "chat").length > 0 ? "model" : "basic";
}

/** What a conversation needs of the process that holds it. */
export interface ChatServices extends ShopSource {
  chat: ChatState;
  models: Models;
  cleanPhoto: PhotoCleaner;
  /** Never given a message's text or a secret. */
  log: Logger;
}

/** The real shop with conversations that are thrown away on `close`. Only their faults are logged. */
export function withScratchChat<S extends ChatServices>(real: S): S & { close(): void } {
  const db = real.db.withScratchChat();
  const chat = createChatState(db, real.now);
  const level = real.log.isLevelEnabled("warn") ? "warn" : real.log.level;
  return {
    ...real,
    db,
    chat,
    log: real.log.child({ scratch: true }, { level }),
    close() {
      chat.closing = true;
      void db.close();
    },
  };
}
