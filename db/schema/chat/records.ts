import type { SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { ChatMessage } from "@/lib/protocol/messages";
import type { FormField, OrderState, ProposalCard, RequestKind } from "@/lib/protocol/parts";
import type { Flag, TraceEvent } from "@/lib/protocol/trace";

export interface ToolCall {
  id: string;
  name: string;
  /** Repaired against the tool's schema where the meaning is plain, and always an object. */
  input: Record<string, unknown>;
  /** Why the arguments could not be read, in words for the model. */
  unreadable?: string;
  /** To be sent back with the call (thought signatures). */
  providerMetadata?: SharedV3ProviderMetadata;
}

/** One round of the loop. Calls and results are kept together so that nothing can part them. */
export interface ToolStep {
  thinking?: string;
  calls: (ToolCall & { output: string })[];
}

export interface RequestRules {
  title: string;
  /** The order states in which it may be asked. */
  states: OrderState[];
  /** Follows 这笔订单已发货， when the state is another. */
  otherwise: string;
  fields: FormField[];
  terms: string[];
  /** Said once the owner agrees. The shop's own system may not have changed yet, so it never says so. */
  approved: string;
  /** The shopper says which of the order's goods, and how many. */
  byItem?: boolean;
  /** It cannot be asked again once it is done. */
  once?: boolean;
  /** Goods go back: the return window, excluded categories and return address apply. */
  returnsGoods?: boolean;
  photos?: ProposalCard["photos"];
}

/** Whoever holds a token. */
export interface Visitor {
  id: string;
  /** Present for a signed identity. */
  customerId: string | null;
  /** The identity was signed by the demo's sample sign-in, which anyone may use. */
  demo: boolean;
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
  | { type: "source.stalled"; data: { source: string; reason: string; held: boolean } }
  | { type: "test"; data: Record<string, never> }
);

export type Role = "owner" | "staff";

export interface Account {
  id: string;
  /** The name typed at sign-in, in lower case. */
  username: string;
  /** The name that shoppers and colleagues see. */
  name: string;
  role: Role;
}
