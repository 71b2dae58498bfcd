import type { Environment } from "@/lib/agent/types";
import type { ChatMessage, Page } from "@/lib/protocol/messages";
import type { RequestKind } from "@/lib/protocol/parts";
import type { Flag, TraceEvent } from "@/lib/protocol/trace";

/** Whoever holds a token. */
export interface Visitor {
  id: string;
  /** Present for a signed identity. */
  customerId: string | null;
  /** The identity was signed by the demo's sample sign-in, which anyone may use. */
  demo: boolean;
}

export interface IncomingMessage {
  visitor: Visitor;
  clientAddress: string;
  conversationId: string;
  id: string;
  text: string;
  page?: Page;
  arrivedAt: number;
  environment: Environment;
  /** One named model in place of the roles, or null for basic mode. */
  model?: string | null;
}

/** Times count milliseconds from the message's arrival; null means that it never came. */
export interface Timings {
  firstCardMs: number | null;
  firstThinkingMs: number | null;
  firstAnswerMs: number | null;
  totalMs: number;
}

export interface TurnFigures extends Timings {
  model: string | null;
  configVersion: string;
  modelCalls: number;
  inputTokens: number;
  outputTokens: number;
  /** In cents, with fractions. */
  cost: number;
}

export interface TurnResult {
  message: ChatMessage;
  figures: TurnFigures;
  trace: TraceEvent[];
  flags: Flag[];
}

/** What staff are alerted to. It is also the webhook's body, so fields are only added. */
export type AlertEvent = {
  /** The same on every attempt, so that a receiver can drop a repeat. */
  id: string;
  createdAt: number;
} & (
  | {
      type: "handoff.requested";
      data: {
        handoffId: string;
        conversationId: string;
        reason: string;
        outsideHours: boolean;
        urgent?: boolean;
      };
    }
  | {
      type: "request.filed";
      data: { requestId: string; conversationId: string; kind: RequestKind; title: string; orderNo: string };
    }
  | { type: "test"; data: Record<string, never> }
);
