const MAX_WAIT_MS = 60_000;
const MIN_QUEUE = 32;
const NARROWED_MS = 600_000;

/** Whom a call is for. Background work shares the empty name. */
export interface Asker {
  visitor: string;
  address: string;
}

export interface Slots {
  /** Runs `work` in the asker's turn. Gives undefined if the queue is full, the wait too long or `signal` aborted. */
  run<T>(
    asker: Asker,
    work: () => Promise<T>,
    signal: AbortSignal,
    onQueued: () => void,
  ): Promise<T | undefined>;
  /**
   * For a server whose calls share one window. The function that it gives is called when that window has overflowed:
   * it tells whether other calls were in it since, and if so lets calls run one at a time for a while.
   */
  watchCrowding(): () => boolean;
  queued(): number;
}

/** What one visitor or address has here. It is forgotten with its last call. */
interface Share {
  calls: number;
  running: number;
  /** The number of its last start, or 0. */
  served: number;
}

interface Waiter {
  visitor: Share;
  address: Share;
  settle(admitted: boolean): void;
}

const byTurn = (a: Waiter, b: Waiter): number =>
  a.visitor.running - b.visitor.running ||
  a.visitor.served - b.visitor.served ||
  a.address.running - b.address.running;

const byLoad = (a: Waiter, b: Waiter): number =>
  a.visitor.calls - b.visitor.calls || a.address.calls - b.address.calls;

/** Visitors take turns, none holds more than half the slots, and a full queue drops whoever has most in it. */
export function createSlots(concurrency: number, now: () => number): Slots {
  const shares = new Map<string, Share>();
  const waiting = new Set<Waiter>();
  const mostEach = Math.ceil(concurrency / 2);
  let [running, starts, narrowedUntil] = [0, 0, 0];

  const admit = () => {
    while (running < (now() < narrowedUntil ? 1 : concurrency)) {
      const [next] = [...waiting].filter(({ visitor }) => visitor.running < mostEach).sort(byTurn);
      if (!next) return;
      running++;
      next.visitor.running++;
      next.address.running++;
      next.visitor.served = ++starts;
      next.settle(true);
    }
  };
  const enter = (key: string): Share => {
    const share = shares.get(key) ?? { calls: 0, running: 0, served: 0 };
    shares.set(key, share);
    share.calls++;
    return share;
  };

  const takeTurn = (visitor: Share, address: Share, signal: AbortSignal, onQueued: () => void) =>
    new Promise<boolean>((resolve) => {
      const giveUp = () => waiter.settle(false);
      const timer = setTimeout(giveUp, MAX_WAIT_MS);
      const waiter: Waiter = {
        visitor,
        address,
        settle(admitted) {
          clearTimeout(timer);
          signal.removeEventListener("abort", giveUp);
          waiting.delete(waiter);
          resolve(admitted);
        },
      };
      signal.addEventListener("abort", giveUp);
      waiting.add(waiter);
      admit();
      if (waiting.size > Math.max(MIN_QUEUE, 4 * concurrency))
        [...waiting].sort(byLoad).at(-1)?.settle(false);
      if (waiting.has(waiter)) onQueued();
    });

  return {
    async run(asker, work, signal, onQueued) {
      if (signal.aborted) return undefined;
      const keys = [`visitor ${asker.visitor}`, `address ${asker.address}`] as const;
      const own = [enter(keys[0]), enter(keys[1])] as const;
      let admitted = false;
      try {
        admitted = await takeTurn(...own, signal, onQueued);
        return admitted ? await work() : undefined;
      } finally {
        if (admitted) running--;
        for (const [index, share] of own.entries()) {
          if (admitted) share.running--;
          if (--share.calls === 0) shares.delete(keys[index] as string);
        }
        admit();
      }
    },
    queued: () => waiting.size,
    watchCrowding() {
      const [hadCompany, startsBefore] = [running > 1, starts];
      return () => {
        const crowded = hadCompany || starts > startsBefore;
        if (crowded) narrowedUntil = now() + NARROWED_MS;
        return crowded;
      };
    },
  };
}
