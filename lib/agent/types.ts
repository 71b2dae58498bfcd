import type { ConfigSnapshot } from "@/lib/config/types";
import type { Models, ToolCall } from "@/lib/models/types";
import type { Page } from "@/lib/protocol/messages";
import type { DataPart, HandoffCard, RequestKind } from "@/lib/protocol/parts";
import type { Flag, Gap, TraceEvent } from "@/lib/protocol/trace";
import type { ProductQuery, Shop, Shopper } from "@/lib/shop/types";

export type Environment = "widget" | "playground";

/** What a button does: a search that is already understood, or a tool's call. */
export type Action = { search: ProductQuery } | { tool: string; input: Record<string, unknown> };

export interface Button {
  /** Also the message that pressing it sends. */
  label: string;
  action: Action;
}

/** What the last reply asked for, and what waits on the answer. */
export type Awaiting =
  | { answer: "device"; action?: Action }
  | { answer: "order"; request?: RequestKind }
  | { answer: "need" | "confirmation" };

/** What a conversation has established. It is data, so shortening the history cannot lose it. Only `nextState` makes one. */
export type ConversationState = Readonly<{
  device?: string;
  /** The search under way. Its `after` lists what it has shown. */
  search?: ProductQuery;
  /** The last row of cards, for 第二个. */
  shown?: string[];
  /** The product under discussion, for 这个. */
  focus?: string;
  /** The product whose page the shopper was last on. */
  pageSku?: string;
  /** Recently looked-up products, newest last. */
  seen?: string[];
  /** What the last look-up was about, which is what 那这个呢 carries on with. */
  topic?: "shopping" | "fit" | "kit" | "service";
  /** The last kit, as `build_kit` was asked for it, for 再便宜点. */
  kit?: { input?: Record<string, unknown>; totalCents: number };
  /** The order under discussion, verified or not. */
  orderNo?: string;
  /** The last four digits that the shopper typed. */
  phoneLast4?: string;
  awaiting?: Awaiting;
  /** The buttons under the last reply. */
  buttons?: Button[];
  /** How many compressions there had been when a fresh conversation was last offered. */
  freshStartOfferedAt?: number;
}>;

/** One round of the loop. Calls and results are kept together so that nothing can part them. */
export interface ToolStep {
  thinking?: string;
  calls: (ToolCall & { output: string })[];
}

/** The shopper's view of a reply as it is written. Text and thinking given here are already checked. */
export interface ReplyWriter {
  status(label: string): void;
  /** Adds a part, or replaces the one with the same type and id. */
  show(part: DataPart): void;
  /** Opens the thinking row if it is not open; `delta` may be empty. Text or the end closes it. */
  thinking(delta: string): void;
  text(delta: string): void;
  /** Withdraws all text so far. */
  reset(): void;
}

export interface Turn {
  shop: Shop;
  snapshot: ConfigSnapshot;
  models: Models;
  /** One named model in place of the roles, or null for basic mode. */
  model?: string | null;
  environment: Environment;
  shopper: Shopper;
  /** The stored message to answer. Messages with a lower `seq` are its history. */
  message: { id: string; seq: number; text: string; page?: Page };
  reply: ReplyWriter;
  /** Aborted by Stop alone. */
  signal: AbortSignal;
  /** Records a request for a person and alerts the staff; asking twice gives the same record. */
  requestHandoff(reason: string, urgent?: boolean): Promise<HandoffCard>;
}

export interface TurnReport {
  /** `system` is a fixed sentence that needs no model, such as the one for a hand-off. */
  author: "ai" | "basic" | "system";
  model: string | null;
  state: ConversationState;
  steps: ToolStep[];
  trace: TraceEvent[];
  flags: Flag[];
  gaps: Gap[];
}
