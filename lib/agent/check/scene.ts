import type { ClaimKind } from "@/lib/protocol/trace";
import type { Evidence } from "./evidence";
import type { Figure } from "./figures";
import type { Clause, Thread } from "./subjects";

/** A sentence under check. `passed` are the figures of the reply so far. */
export interface Scene {
  sentence: string;
  clauses: Clause[];
  evidence: Evidence;
  thread: Thread;
  passed: Figure[];
}

/** Gives the words that fail, if any do. */
export type Rule = (clause: Clause, scene: Scene) => string | undefined;

export interface Fault {
  kind: ClaimKind;
  words: string;
  /** It would bind the shop or lead the shopper away, so no model, which a shopper may talk round, can clear it. */
  isFinal?: boolean;
}
