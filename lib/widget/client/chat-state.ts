import type { ChatMessage, PanelBody } from "@/lib/protocol/messages";
import type { HandoffCard } from "@/lib/protocol/parts";
import type { Outgoing } from "../loader/saved-state";
import type { CallOptions } from "./api";

export interface Store<State> {
  get(): State;
  set(change: Partial<State>): void;
  subscribe(listener: () => void): () => void;
}

export function createStore<State extends object>(initial: State): Store<State> {
  let state = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => state,
    set(change) {
      state = { ...state, ...change };
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export interface ChatState {
  open: boolean;
  /** Whether the host page handles `addToCart`. */
  hasCart: boolean;
  view: "chat" | "history" | "memory";
  panel?: PanelBody;
  /** Why `panel` could not be had. */
  panelFailure?: string;
  conversationId: string;
  messages: ChatMessage[];
  outbox: Outgoing[];
  handoff: HandoffCard | null;
  draft: string;
  /** The SKUs that this conversation has put in the host's cart. */
  carted: string[];
  /** `loading` until the first transcript arrives; `lost` while reconnecting. */
  connection: "loading" | "ok" | "lost";
  /** Requests and streams from which a reply may still come. */
  streams: number;
  /** What the running reply is doing, until it has something to show. */
  status?: string;
  /** The newest whole reply, for screen readers. */
  announcement?: string;
  toast?: string;
}

export function isReplying({ streams, messages }: ChatState): boolean {
  return streams > 0 || messages.some(({ metadata }) => metadata.status === "streaming");
}

export function hasOpenRequest({ messages }: ChatState): boolean {
  return messages.some(({ parts }) =>
    parts.some((part) => part.type === "data-proposal" && ["filed", "approved"].includes(part.data.state)),
  );
}

export function wholeReplies({ messages }: ChatState): ChatMessage[] {
  return messages.filter(({ role, metadata }) => role === "assistant" && metadata.status !== "streaming");
}

export function shopperMessage({ id, text, photos = [], at }: Outgoing): ChatMessage {
  return {
    id,
    role: "user",
    metadata: { author: "shopper", status: "complete", createdAt: at },
    parts: [
      ...photos.map((url) => ({ type: "file" as const, url, mediaType: "image/jpeg" })),
      { type: "text", text },
    ],
  };
}

/** `crypto.randomUUID` is missing on pages served over plain http. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

/** One conversation's line to the server and the screen. Once closed, it changes nothing on either. */
export interface Line extends Pick<Store<ChatState>, "get" | "set"> {
  signal: AbortSignal;
  /** `path` follows /api/chat/:id. */
  call(path: string, options?: CallOptions): Promise<Response>;
  started(): boolean;
  restart(toast?: string): void;
}
