// The chat routes' messages and bodies. A `ChatMessage` is an AI SDK `UIMessage`, and a `StreamChunk`
// one of its `UIMessageChunk`s, narrowed to what Daogou sends.
import type { DataPart, HandoffCard } from "./parts";

export type Author = "shopper" | "ai" | "basic" | "staff" | "system";

/** `interrupted`: the server went down in mid-reply; sending the same message again answers it anew. */
export type MessageStatus = "streaming" | "complete" | "stopped" | "interrupted";

export type Rating = "up" | "down";

export interface MessageMetadata {
  author: Author;
  status: MessageStatus;
  createdAt: number;
  /** The id of the shopper's message that this one answers. */
  replyTo?: string;
  staffName?: string;
  thinkingMs?: number;
  rating?: Rating;
}

/** A photo. Reading `url` takes the visitor's token. */
export interface FilePart {
  type: "file";
  url: string;
  mediaType: string;
}

export type MessagePart =
  | { type: "text"; text: string }
  /** `text` is empty unless the configuration says `thinking: show`. */
  | { type: "reasoning"; text: string }
  | FilePart
  | DataPart;

export interface ChatMessage {
  id: string;
  role: "user" | "assistant";
  metadata: MessageMetadata;
  parts: MessagePart[];
}

export type StreamChunk =
  | { type: "start"; messageId: string; messageMetadata: MessageMetadata }
  | { type: "text-start" | "text-end" | "reasoning-start" | "reasoning-end"; id: string }
  | { type: "text-delta" | "reasoning-delta"; id: string; delta: string }
  | (DataPart & { transient?: boolean })
  | { type: "message-metadata"; messageMetadata: Partial<MessageMetadata> }
  | { type: "error"; errorText: string }
  | { type: "finish"; messageMetadata: MessageMetadata };

export interface Page {
  url?: string;
  sku?: string;
  orderNo?: string;
}

export interface ErrorBody {
  /** `field` names the form field at fault. */
  error: { code: string; message: string; field?: string };
}

/** `GET /api/chat/:id`. Proposal and hand-off parts are in their present state. */
export interface ConversationBody {
  messages: ChatMessage[];
  /** The open hand-off, if there is one. */
  handoff: HandoffCard | null;
}

/** An event of `GET /api/chat/:id/news`. */
export interface NewsEvent {
  type: "news";
  /** The conversation's last message. A client that lacks it reads the conversation again. */
  messageId: string;
}

/** `GET /api/chat`, newest first. */
export interface ConversationListBody {
  conversations: { id: string; title: string; updatedAt: number }[];
}

/** `GET`, `PATCH` and `DELETE /api/memory`. */
export interface MemoryBody {
  enabled: boolean;
  entries: { id: number; text: string }[];
}

/** `GET /api/widget?url=&sku=`: what the panel needs for one page. */
export interface PanelBody {
  title: string;
  greeting: string;
  starters: string[];
  /** The slash menu. */
  commands: { name: string; description: string }[];
  mode: "model" | "basic";
  privacyNotice: string;
  modelName?: string;
  filingNumber?: string;
  /** The shop's cart or checkout page. A path is on the site that embeds the widget. */
  checkoutUrl?: string;
  /** Whether photos are taken. */
  photos: boolean;
}
