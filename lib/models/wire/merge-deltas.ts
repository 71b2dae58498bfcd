export type Track = "thinking" | "text";

/** The end of a clause, or of a tag. */
const ENDING = /[，。！？；：…\n,.!?;:>]/;
/** Whether this ended a clause, or lies within 1,299 or 59.90, shows only in the next delta. */
const OPEN_ENDING = /[,.:!?]$/;
const MAX_HOLD_MS = 400;

/**
 * Every later stage costs by the delta, and the shopper gets whole clauses anyway. So a track's first words
 * and each finished clause leave at once, and the rest waits for them.
 */
export function mergeDeltas(send: (track: Track, text: string) => void): {
  push(track: Track, delta: string): void;
  flush(): void;
} {
  let current: Track = "text";
  let held = "";
  let heldSince = 0;
  let eager = true;

  const flush = () => {
    if (held) send(current, held);
    held = "";
  };
  return {
    flush,
    push(track, delta) {
      if (track !== current) {
        flush();
        current = track;
        eager = true;
      }
      const now = performance.now();
      if (!held) heldSince = now;
      held += delta;
      if (eager || ENDING.test(delta) || now - heldSince > MAX_HOLD_MS) flush();
      eager = (eager && !delta.trim()) || OPEN_ENDING.test(delta);
    },
  };
}
