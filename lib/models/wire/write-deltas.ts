import { mergeDeltas, type Track } from "./merge-deltas";
import type { SendPart } from "./provider";

/** Sends merged deltas as the SDK's blocks of text and reasoning. `end` sends what is held and closes the block. */
export function writeDeltas(send: SendPart): { push(track: Track, delta: string): void; end(): void } {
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
