import { LRUCache } from "lru-cache";
import { countUse, forgetWindowsBefore } from "@/db/chat/rate-windows";
import type { Database } from "@/db/connection/database";

const WINDOW_MS = 60_000;
/** A minute that another server began may seem to lie this far ahead. */
const SKEW_MS = 2000;
const REMEMBERED_KEYS = 50_000;

export interface RateLimiter {
  /** Counts one use. Gives 0 if it is allowed, or else the seconds until one will be. */
  take(key: string, perMinute: number): Promise<number>;
  /** When it last refused anyone. */
  refusedAt?: number;
}

/**
 * A key's minute starts at its first use. Past 50,000 keys, the one idle for longest is forgotten. Several servers count
 * in their database, but each refuses by itself a key that it knows to be used up, so a flood costs the database nothing.
 */
export function createRateLimiter(name: string, db: Database, now: () => number): RateLimiter {
  const windows = new LRUCache<string, { startedAt: number; used: number }>({
    maxSize: REMEMBERED_KEYS,
    sizeCalculation: () => 1,
  });
  return {
    async take(key, perMinute) {
      const time = now();
      let window = windows.get(key);
      // A clock that was set back starts a new minute too.
      if (!window || time >= window.startedAt + WINDOW_MS || time < window.startedAt - SKEW_MS) {
        window = { startedAt: time, used: 0 };
        windows.set(key, window);
      }
      if (window.used < perMinute) {
        if (db.peers.shared) Object.assign(window, await countUse(db, `${name} ${key}`, time, WINDOW_MS));
        else window.used += 1;
        if (window.used <= perMinute) return 0;
      }
      this.refusedAt = time;
      return Math.ceil((window.startedAt + WINDOW_MS - time) / 1000);
    },
  };
}

export const forgetOldWindows = (db: Database, now: number): Promise<void> =>
  forgetWindowsBefore(db, now - WINDOW_MS);
