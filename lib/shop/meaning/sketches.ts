// A large catalogue's vectors are held in memory as one bit a dimension, which is enough to choose whom to read.

import type { NearestIndex } from "@/db/connection/database";

export function createSketches(centre: Float32Array): NearestIndex {
  const width = Math.ceil(centre.length / 8);
  const held = new Set<number>();
  let keys: number[] = [];
  let bytes = new Uint8Array(width * 256);
  return {
    async add(vectors) {
      for (const [key, vector] of vectors) {
        const start = keys.length * width;
        if (start === bytes.length) bytes = new Uint8Array(Buffer.concat([bytes], start * 2));
        bytes.fill(0, start, start + width);
        for (let at = 0; at < centre.length; at++)
          if ((vector[at] as number) > (centre[at] as number))
            (bytes[start + (at >> 3)] as number) |= 1 << (at & 7);
        keys.push(key);
        held.add(key);
      }
    },
    has: (key) => held.has(key),
    async keepOnly(wanted) {
      let kept = 0;
      keys = keys.filter((key, at) => {
        if (!wanted.has(key)) return !held.delete(key);
        if (kept < at) bytes.copyWithin(kept * width, at * width, (at + 1) * width);
        return ++kept;
      });
    },
    async nearest(vector, count) {
      if (keys.length <= count) return [...keys];
      // For each place and each byte that may stand there, the sum of the query's values under its bits.
      const sums = new Float32Array(width * 256);
      for (let at = 0; at < sums.length; at++) {
        const lowest = at & -at & 255;
        if (lowest)
          sums[at] = (sums[at - lowest] as number) + (vector[(at >> 8) * 8 + 31 - Math.clz32(lowest)] ?? 0);
      }
      const scores = new Float32Array(keys.length);
      for (let row = 0, at = 0; row < scores.length; row++) {
        let score = 0;
        for (let place = 0; place < width; place++)
          score += sums[(place << 8) | (bytes[at++] as number)] as number;
        scores[row] = score;
      }
      const bar = scores.toSorted().at(-count) as number;
      return keys.filter((_, row) => (scores[row] as number) >= bar).slice(0, count * 2);
    },
  };
}
