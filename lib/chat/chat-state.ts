import { createLiveReplies, type LiveReplies } from "./live-replies";
import { createRateLimiter, type RateLimiter } from "./rate-limiter";

/** All that chat keeps in the process rather than in the database. */
export interface ChatState {
  replies: LiveReplies;
  news: News;
  limits: Record<"requests" | "messages" | "alerts", RateLimiter>;
  /** The server is stopping: running replies finish, and no new message is taken. */
  closing: boolean;
  /** When a request last came with a proxy's header. */
  proxySeenAt?: number;
  /** The stored key that signs visitors' tokens, once it has been read. */
  tokenKey?: CryptoKey;
}

export function createChatState(now: () => number): ChatState {
  return {
    replies: createLiveReplies(),
    news: { listeners: new Set(), toldThrough: 0 },
    limits: {
      requests: createRateLimiter(now),
      messages: createRateLimiter(now),
      alerts: createRateLimiter(now),
    },
    closing: false,
  };
}

export interface Listener {
  conversationId: string;
  tell(messageId: string): void;
  end(): void;
}

export interface News {
  /** Oldest first. */
  listeners: Set<Listener>;
  /** The `seq` of the last message that listeners have been told of. */
  toldThrough: number;
}
