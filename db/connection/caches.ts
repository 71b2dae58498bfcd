import type { Database } from "./database";

/** The key in `shop_meta` that counts editions. */
export const EDITION = "edition";

/** Keeps derived values for as long as `version` gives the same. */
export function cacheBy(version: () => unknown): Database["cached"] {
  const values = new Map<string, Promise<unknown>>();
  let seen: unknown;
  return <T>(key: string, derive: () => Promise<T>) => {
    const now = version();
    if (now !== seen) values.clear();
    seen = now;
    if (!values.has(key)) {
      const value = derive();
      values.set(key, value);
      value.catch(() => values.delete(key));
    }
    return values.get(key) as Promise<T>;
  };
}
