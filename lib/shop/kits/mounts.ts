import { compact } from "@/db/shop/search/normalize";

/** How many parts each mount takes, by its `mountKey`. */
export type Mounts = ReadonlyMap<string, number>;

// A catalogue repeats a few names on hundreds of parts, and every kit reads them all.
const keys = new Map<string, string>();
const MOST_KEYS = 5000;

/** Keeps the punctuation that tells 1/4 from 14. */
export function mountKey(mount: string): string {
  const known = keys.get(mount);
  if (known !== undefined) return known;
  if (keys.size >= MOST_KEYS) keys.clear();
  const key = mount.split(/[/.]/).map(compact).join("/");
  keys.set(mount, key);
  return key;
}

/** Reads 提供接口. An entry that some part needs as written, such as M12x1, is a name and has no count. */
export function readMounts(entries: string[], needed: ReadonlySet<string>): Mounts {
  const mounts = new Map<string, number>();
  for (const entry of entries) {
    const counted = entry.normalize("NFKC").match(/^(.+)[×x*]\s*(\d+)$/i);
    const [, name = entry, count = 1] = counted && !needed.has(mountKey(entry)) ? counted : [];
    const key = mountKey(name);
    if (Number(count) > 0) mounts.set(key, (mounts.get(key) ?? 0) + Number(count));
  }
  return mounts;
}

/** What is free once something has taken one of `taken` and brought mounts of its own. */
export function mountsAfter(free: Mounts, taken: string | undefined, brought: Mounts = new Map()): Mounts {
  const mounts = new Map(free);
  if (taken !== undefined) {
    const left = (mounts.get(taken) ?? 0) - 1;
    if (left > 0) mounts.set(taken, left);
    else mounts.delete(taken);
  }
  for (const [mount, count] of brought) mounts.set(mount, (mounts.get(mount) ?? 0) + count);
  return mounts;
}

/** The mounts that every one of these has, each at its lowest count. */
export function commonMounts([first, ...others]: Mounts[]): Mounts {
  return new Map(
    [...(first ?? [])]
      .map(([mount, count]) => [mount, Math.min(count, ...others.map((own) => own.get(mount) ?? 0))] as const)
      .filter(([, count]) => count > 0),
  );
}
