import type { ConversationState } from "@/db/schema/chat/conversation-state";
import type { ToolStep } from "@/db/schema/chat/records";
import type { ConfigSnapshot } from "@/lib/config/types";
import type { Models } from "@/lib/models/types";
import type { Page } from "@/lib/protocol/messages";
import type { DataPart, HandoffCard } from "@/lib/protocol/parts";
import type { Flag, Gap, TraceEvent } from "@/lib/protocol/trace";
import type { Shop, Shopper } from "@/lib/shop/shop";

export type Environment = "widget" | "playground";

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
  message: { id: string; seq: number; text: string; hasPhotos?: boolean; page?: Page };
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
