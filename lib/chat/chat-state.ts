import type { Database } from "@/db/connection/database";
import type { TurnResult } from "@/db/schema/chat/records";
import { createLiveReplies, type LiveReplies } from "./live-replies";
import { createRateLimiter, type RateLimiter } from "./rate-limiter";

/** All that chat keeps in the process rather than in the database. */
export interface ChatState {
  replies: LiveReplies;
  news: News;
  limits: Record<"requests" | "messages" | "alerts", RateLimiter>;
  /** The unfinished replies that nobody was writing when they were last looked at. */
  orphans: Set<string>;
  /** The server has been told to stop, and says that it is not ready. */
  draining: boolean;
  /** The server is stopping: running replies finish, and no new message is taken. */
  closing: boolean;
  /** When a request last came with a proxy's header. */
  proxySeenAt?: number;
  /** The stored key that signs visitors' tokens, once it has been read. */
  tokenKey?: CryptoKey;
  /** Only a server has them, and its trials are not counted. */
  metrics?: { count(turn: TurnResult): void; render(): Promise<string> };
}

export function createChatState(db: Database, now: () => number): ChatState {
  return {
    replies: createLiveReplies(),
    news: { listeners: new Set(), missing: new Map() },
    limits: {
      requests: createRateLimiter("requests", db, now),
      messages: createRateLimiter("messages", db, now),
      alerts: createRateLimiter("alerts", db, now),
    },
    orphans: new Set(),
    draining: false,
    closing: false,
  };
}

export interface Listener {
  conversationId: string;
  /** Does nothing for a message older than the last. */
  tell(message: { id: string; seq: number }): void;
  end(): void;
}

export interface News {
  /** Oldest first. */
  listeners: Set<Listener>;
  /** The `seq` of the last message that listeners have been told of. */
  toldThrough?: number;
  /** Earlier places that held no message, and since when. Another server may yet commit one there. */
  missing: Map<number, number>;
}
