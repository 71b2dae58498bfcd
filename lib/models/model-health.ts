import type { Failure } from "./classify-failure";

const STRIKES = 3;
const STRIKE_REST_MS = 10_000;
const MAX_BACKOFF_MS = 300_000;
const MAX_RETRY_AFTER_MS = 24 * 3_600_000;

export interface ModelHealth {
  /** Why the model is to be passed over now, if it is. */
  resting(): Failure | undefined;
  /** Marks a call as begun. After a rest one call alone tries the model, so that the others need not wait on it. */
  begin(): { end(): void };
  succeeded(): void;
  failed(failure: Failure): void;
  /** How its calls have lately ended, for the owner. */
  standing(): "untried" | "answering" | Failure;
  /** Ends a rest now. */
  wake(): void;
}

export function trackHealth(now: () => number): ModelHealth {
  let strikes = 0;
  let failuresInARow = 0;
  let standing: ReturnType<ModelHealth["standing"]> = "untried";
  let rest: { cause: Failure; until: number; count: number; onTrial?: boolean } | undefined;
  return {
    resting: () => (rest && (now() < rest.until || rest.onTrial) ? rest.cause : undefined),
    begin() {
      const tried = rest;
      if (tried) tried.onTrial = true;
      return {
        end() {
          if (tried) tried.onTrial = false;
        },
      };
    },
    standing: () => standing,
    wake() {
      rest = undefined;
    },
    succeeded() {
      standing = "answering";
      failuresInARow = 0;
      strikes = 0;
      // A reply that was already under way does not lift a rest that the server has since asked for.
      if (rest && now() >= rest.until) rest = undefined;
    },
    failed(cause) {
      // What one shopper's words can cause says nothing of a model that was answering, until it keeps happening.
      const isOwnFault = cause.strike || cause.restMs !== undefined;
      if (++failuresInARow >= STRIKES || isOwnFault || standing !== "answering") standing = cause;
      if (cause.strike) strikes++;
      const base =
        cause.restMs ?? (cause.strike && (rest || strikes >= STRIKES) ? STRIKE_REST_MS : undefined);
      if (base === undefined && cause.retryAfterMs === undefined) return;
      // Calls that fail together earn one rest; a failed trial earns a longer one.
      const count = rest ? rest.count + (now() >= rest.until ? 1 : 0) : 0;
      const backoff = Math.min((base ?? 0) * 2 ** count, MAX_BACKOFF_MS);
      const ms = Math.min(cause.retryAfterMs ?? backoff, MAX_RETRY_AFTER_MS);
      rest = { cause, count, until: Math.max(now() + ms, rest?.until ?? 0) };
    },
  };
}
