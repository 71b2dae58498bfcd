import PQueue from "p-queue";

const MAX_WAIT_MS = 60_000;
const MIN_QUEUE = 32;

export interface Slots {
  /** Runs `work` when a slot is free. Gives undefined if the queue is full, the wait too long or `signal` aborted. */
  run<T>(work: () => Promise<T>, signal: AbortSignal, onQueued: () => void): Promise<T | undefined>;
}

export function createSlots(concurrency: number): Slots {
  const queue = new PQueue({ concurrency });
  return {
    async run(work, signal, onQueued) {
      if (queue.pending < concurrency) return queue.add(work);
      if (queue.size >= Math.max(MIN_QUEUE, 4 * concurrency)) return undefined;
      onQueued();
      // The queue's signal would also abandon running work, so it is disarmed when the wait ends.
      const waiting = new AbortController();
      const giveUp = () => waiting.abort();
      const timer = setTimeout(giveUp, MAX_WAIT_MS);
      const disarm = () => {
        clearTimeout(timer);
        signal.removeEventListener("abort", giveUp);
      };
      signal.addEventListener("abort", giveUp);
      if (signal.aborted) giveUp();
      const start = () => {
        disarm();
        return work();
      };
      return queue.add(start, { signal: waiting.signal }).catch((error) => {
        disarm();
        if (!waiting.signal.aborted) throw error;
        return undefined;
      });
    },
  };
}
