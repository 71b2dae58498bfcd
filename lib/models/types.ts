import type { LanguageModelV3FunctionTool, LanguageModelV3Prompt } from "@ai-sdk/provider";
import type { ToolCall } from "@/db/schema/chat/records";
import type { ConfigSnapshot } from "@/lib/config/types";
import type { TraceEntry } from "@/lib/protocol/trace";
import type { ModelHealth } from "./model-health";
import type { ModelUse, ResolvedModel } from "./resolve-model";

export interface ModelRequest {
  prompt: LanguageModelV3Prompt;
  tools: LanguageModelV3FunctionTool[];
  /** Keep the tool list, so the prefix cache holds, but take no call: the model must answer now. */
  answerOnly?: boolean;
}

/** What a caller needs to know of a model in order to write a request for it. */
export interface ModelProfile {
  /** Its name in config.yaml. */
  name: string;
  contextWindow: number;
  vision: boolean;
  /** How long it may take to review a reply of its own. Absent: its replies are not reviewed. */
  reviewMs?: number;
  /** The largest request it takes: the window less room for the output, or its per-request cap. */
  inputLimit: number;
  /** Tokens that a request would cost it, corrected by the usage it has reported. */
  estimate(request: ModelRequest): number;
}

export type ModelEvent =
  /** Every slot is taken, and the call is waiting for one. */
  | { type: "queued" }
  | { type: "start"; model: string }
  /** Free of tags and call markup. */
  | { type: "thinking" | "text"; delta: string }
  /** Withdraw this call's text so far: it was thinking after all, or another attempt takes over. */
  | { type: "reset" }
  | { type: "trace"; entry: TraceEntry };

export interface ModelCall {
  snapshot: ConfigSnapshot;
  use: ModelUse;
  withoutThinking?: boolean;
  /** The request for a model: whole, or shortened to `limit` tokens when one is given. */
  prepare(model: ModelProfile, limit?: number): ModelRequest;
  /** Models that have failed in this turn: passed over, and added to by the call. */
  failed: Set<string>;
  /** Whose share of the day's tokens is spent; null spends only the shop's. */
  clientAddress: string | null;
  /** Whose turn in the queue is taken; absent for background work. */
  visitorId?: string;
  signal: AbortSignal;
  onEvent(event: ModelEvent): void;
}

export type ModelOutcome =
  /** Holds text, calls or both; never neither. */
  | { status: "answered"; model: string; text: string; thinking: string; toolCalls: ToolCall[] }
  | { status: "stopped" }
  /** No model is left to try. */
  | { status: "unavailable" };

/** For the server alone: `model` holds its key. */
export interface ModelStanding {
  model: ResolvedModel;
  standing: ReturnType<ModelHealth["standing"]>;
}

/** The one exit to every model. Failures are retried, traced and returned, never thrown. */
export interface Models {
  call(call: ModelCall): Promise<ModelOutcome>;
  /** The models that `use` stands for and that have their keys, in order, resting ones included. */
  profiles(snapshot: ConfigSnapshot, use: ModelUse): ModelProfile[];
  /** The default model and its fallbacks, with how each has lately done. */
  standings(snapshot: ConfigSnapshot): ModelStanding[];
  /** How many calls wait for one of those. */
  queued(snapshot: ConfigSnapshot): number;
  /** Greets the chain's untried models until one answers, and with `again` also those that have failed. */
  check(snapshot: ConfigSnapshot, again: boolean): Promise<void>;
  /** Looks for a local Ollama where the configuration asks for that, and warms the default model. */
  refresh(snapshot: ConfigSnapshot): Promise<void>;
}
