import type { Lessons } from "./classify-failure";
import type { ResolvedModel } from "./resolve-model";

const MAX_DEFAULT_OUTPUT = 4096;
const REFUSAL_MEMORY_MS = 600_000;
/** Below this, a template's fixed text would swamp the measurement. */
const MIN_SAMPLE = 200;

/** A model's limits and its price in tokens. `plain` is always an estimate before correction. */
export interface ModelSize {
  window(): number;
  outputLimit(): number;
  inputLimit(): number;
  correct(plain: number): number;
  reported(plain: number, tokens: number): void;
  /** The server found a request of this size too large. */
  refused(plain: number): void;
}

export function trackSize(model: ResolvedModel, lessons: Lessons, now: () => number): ModelSize {
  let ratio = 1;
  let refusal = { plain: Infinity, until: 0 };
  const window = () => Math.min(model.contextWindow, lessons.window ?? Infinity);
  const outputLimit = () =>
    Math.floor(Math.min(model.maxOutputTokens ?? Math.min(window() / 4, MAX_DEFAULT_OUTPUT), window() / 2));
  return {
    window,
    outputLimit,
    inputLimit() {
      const belowRefusal = now() < refusal.until ? Math.floor(refusal.plain * ratio * 0.9) : Infinity;
      return Math.min(window() - outputLimit(), model.maxRequestTokens ?? Infinity, belowRefusal);
    },
    correct: (plain) => Math.ceil(plain * ratio),
    reported(plain, tokens) {
      const seen = tokens / plain;
      // No tokenizer is this far off: the server left out a cached prefix, or made the number up.
      if (plain < MIN_SAMPLE || seen < 0.4 || seen > 4) return;
      // Guessing low costs a failed request and guessing high only some history, so rise at once and sink slowly.
      ratio = Math.max(seen, 0.8 * ratio + 0.2 * seen, 0.7);
    },
    refused(plain) {
      refusal = { plain, until: now() + REFUSAL_MEMORY_MS };
    },
  };
}
