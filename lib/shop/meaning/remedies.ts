// Shoppers tell of the trouble, and listings of the cure. Each example need comes with the words that a listing would
// use for what helps: functions and qualities, never goods. A message borrows those of the examples most like it.
import { gramsOf } from "./grams";
import needs from "./needs.json" with { type: "json" };

export interface Remedy {
  words: string;
  /** The shares of a message's remedies come to 1 at most, and to less when no example is much like it. */
  share: number;
}

const ENTRIES = Object.entries(needs);
export const REMEDIES = ENTRIES.map(([, words]) => words);

const NEIGHBOURS = 4;
/** The nearest example counts for much more than the next. */
const SHARPNESS = 3;
/** Below this cosine, the nearest example is trusted less and less. */
const ALIKE = 0.2;

function indexNeeds(): { holders: Map<string, number[]>; rarityOf(gram: string): number; lengths: number[] } {
  const grams = ENTRIES.map(([need]) => gramsOf(need));
  const holders = new Map<string, number[]>();
  for (const [at, own] of grams.entries())
    for (const gram of own.keys())
      holders
        .set(gram, holders.get(gram) ?? [])
        .get(gram)
        ?.push(at);
  const rarityOf = (gram: string): number =>
    Math.log(ENTRIES.length / ((holders.get(gram)?.length ?? 0) + 1));
  const lengths = grams.map((own) =>
    Math.hypot(...[...own].map(([gram, weight]) => weight * rarityOf(gram))),
  );
  return { holders, rarityOf, lengths };
}

let index: ReturnType<typeof indexNeeds> | undefined;

export function remediesFor(text: string): Remedy[] {
  index ??= indexNeeds();
  const { holders, rarityOf, lengths } = index;
  const weights = [...gramsOf(text)].map(([gram, weight]) => [gram, weight * rarityOf(gram)] as const);
  const length = Math.hypot(...weights.map(([, weight]) => weight));
  const cosines = new Map<number, number>();
  for (const [gram, weight] of weights)
    for (const at of holders.get(gram) ?? [])
      cosines.set(at, (cosines.get(at) ?? 0) + weight ** 2 / length / (lengths[at] as number));
  const nearest = [...cosines].sort(([, a], [, b]) => b - a).slice(0, NEIGHBOURS);
  const total = nearest.reduce((sum, [, cosine]) => sum + cosine ** SHARPNESS, 0);
  const trust = Math.min(1, (nearest[0]?.[1] ?? 0) / ALIKE);
  return nearest.map(([at, cosine]) => ({
    words: REMEDIES[at] as string,
    share: (trust * cosine ** SHARPNESS) / total,
  }));
}
