import type { Part } from "./provider";

export type Track = "thinking" | "text";

/** The end of a sentence, a citation or a tag. */
const ENDING = /[。！？\n.!?\]>]/;
const WORDS = /[\p{L}\p{N}]/u;
const MAX_HOLD_MS = 400;

/**
 * Every later stage costs by the delta, and the shopper gets whole sentences anyway. So only these leave at once:
 * a track's first words, each ending, and the words after it, which show that no citation follows.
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
      eager = ENDING.test(delta) || (eager && !WORDS.test(delta));
    },
  };
}

/** Sends merged deltas as the SDK's blocks of text and reasoning. `end` sends what is held and closes the block. */
export function writeDeltas(send: (part: Part) => void): {
  push(track: Track, delta: string): void;
  end(): void;
} {
  let block: "text" | "reasoning" | undefined;
  const enter = (next: typeof block) => {
    if (block === next) return;
    if (block) send({ type: `${block}-end`, id: block });
    if (next) send({ type: `${next}-start`, id: next });
    block = next;
  };
  const merger = mergeDeltas((track, delta) => {
    const id = track === "text" ? "text" : "reasoning";
    enter(id);
    send({ type: `${id}-delta`, id, delta });
  });
  return {
    push: merger.push,
    end() {
      merger.flush();
      enter(undefined);
    },
  };
}
