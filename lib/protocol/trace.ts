// The owner's record of how a reply came about. It never reaches a shopper.

export type Flag =
  | "handoff"
  | "thumbs_down"
  | "claim_stopped"
  | "banned_word"
  | "unknown_fit"
  | "no_result"
  | "fallback"
  | "error";

export type ClaimKind =
  | "amount"
  | "discount"
  | "product"
  | "number"
  | "link"
  | "date"
  | "stock"
  | "fit"
  | "action"
  /** Whatever a review found false and no rule did. */
  | "statement"
  | "banned_word";

export type TraceEntry =
  | { type: "thinking"; model: string; text: string }
  /** `by: "code"` is a look-up made without asking a model. */
  | { type: "tool"; name: string; by: "code" | "model"; input: unknown; output: unknown; ms: number }
  | { type: "model"; model: string; inputTokens: number; outputTokens: number; cost: number; ms: number }
  /** A model failed or was passed over; `action` is what happened next. */
  | {
      type: "failure";
      model: string;
      reason: string;
      action: "retry" | "compress" | "fallback";
      detail: string;
    }
  /** `model` is null when the history was shortened by rule. */
  | { type: "compression"; model: string | null; tokensBefore: number; tokensAfter: number }
  /** `words` is what failed. `replacement` is what the shopper saw: nothing, unless the words were only flagged. */
  | { type: "claim"; kind: ClaimKind; original: string; replacement: string; words?: string }
  /** A model read the reply again. `isTrue` is null where it gave no verdict. */
  | { type: "review"; model: string; sentences: { text: string; isTrue: boolean | null }[] }
  | { type: "error"; detail: string };

/** `at` counts milliseconds from the start of the turn. */
export type TraceEvent = TraceEntry & { at: number };

/** Something a shopper wanted that the shop's data could not give. */
export type Gap =
  | { kind: "unknown_fit"; sku: string; device: string }
  /** With `unmet`, the shop has the thing, but none that meets these conditions. */
  | { kind: "no_result"; query: string; unmet?: string }
  | { kind: "unserved_device"; device: string };
