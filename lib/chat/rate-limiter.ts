import { LRUCache } from "lru-cache";

const WINDOW_MS = 60_000;
const REMEMBERED_KEYS = 50_000;

export interface RateLimiter {
  /** Counts one use. Gives 0 if it is allowed, or else the seconds until one will be. */
  take(key: string, perMinute: number): number;
  /** When it last refused anyone. */
  refusedAt?: number;
}

/** A key's minute starts at its first use. Past 50,000 keys, the one idle for longest is forgotten. */
export function createRateLimiter(now: () => number): RateLimiter {
  const windows = new LRUCache<string, { startedAt: number; used: number }>({
    maxSize: REMEMBERED_KEYS,
    sizeCalculation: () => 1,
  });
  return {
    take(key, perMinute) {
      const time = now();
      let window = windows.get(key);
      // A clock that was set back starts a new minute too.
      if (!window || time >= window.startedAt + WINDOW_MS || time < window.startedAt) {
        window = { startedAt: time, used: 0 };
        windows.set(key, window);
      }
      if (window.used >= perMinute) {
        this.refusedAt = time;
        return Math.ceil((window.startedAt + WINDOW_MS - time) / 1000);
      }
      window.used += 1;
      return 0;
    },
  };
}
