// Shoppers tell of the trouble, and listings of the cure. A remedy is the goods that would help and the qualities that
// their listings would claim, with several tellings of its trouble. A message borrows from the tellings most like it.
import { gramsOf } from "./grams";
import needs from "./needs.json" with { type: "json" };

/** Each map has its heaviest first. */
export interface Remedies {
  /** By the texts of `REMEDIES`. They come to 1. */
  shares: Map<string, number>;
  goods: Map<string, number>;
  qualities: Map<string, number>;
  /** How like the message the nearest telling is: about the cosine of their characters. */
  nearness: number;
}

/** Each is `goods：qualities`, with the most fitting goods first. */
export const REMEDIES = Object.keys(needs);

const NEIGHBOURS = 40;
/** The nearest telling counts for much more than the next. */
const SHARPNESS = 3;
/** What a remedy's goods are worth against those before them. */
const NEXT_GOODS = 0.7;
/** What a character adds to a telling's squared length, on average. */
const PER_CHARACTER = 45;

// The tellings are searched as one string, which is quick enough and needs no index.
const ALL = Object.values(needs).join("|");
const TELLING_AT = new Uint16Array(ALL.length);
const LENGTHS: number[] = [];
const REMEDY_OF: string[] = [];
let start = 0;
for (const [remedy, told] of Object.entries(needs))
  for (const { length } of told.split("|")) {
    TELLING_AT.fill(LENGTHS.length, start, start + length);
    LENGTHS.push(length);
    REMEDY_OF.push(remedy);
    start += length + 1;
  }

function holdersOf(gram: string): number[] {
  const holders: number[] = [];
  for (let at = ALL.indexOf(gram); at >= 0; at = ALL.indexOf(gram, at + 1))
    if (holders.at(-1) !== TELLING_AT[at]) holders.push(TELLING_AT[at] as number);
  return holders;
}

function nearestTellings(text: string): { remedy: string; cosine: number }[] {
  const shared = new Float32Array(LENGTHS.length);
  let squares = 0;
  for (const [gram, weight] of gramsOf(text)) {
    const holders = holdersOf(gram.replace(" ", ""));
    const worth = (weight * Math.log(LENGTHS.length / (holders.length + 1))) ** 2;
    squares += worth;
    for (const at of holders) (shared[at] as number) += worth;
  }
  const nearest: { remedy: string; cosine: number }[] = [];
  LENGTHS.forEach((length, at) => {
    const remedy = REMEDY_OF[at] as string;
    const cosine = (shared[at] as number) / Math.sqrt(squares * PER_CHARACTER * length);
    if (!(cosine > (nearest[NEIGHBOURS - 1]?.cosine ?? 0))) return;
    nearest.splice(nearest.findLastIndex((other) => other.cosine >= cosine) + 1, 0, { remedy, cosine });
    nearest.splice(NEIGHBOURS);
  });
  return nearest;
}

/** Sums the weights of each name, and puts the largest first. */
export function tally(votes: (readonly [string, number])[]): Map<string, number> {
  const sums = new Map<string, number>();
  for (const [name, weight] of votes) sums.set(name, (sums.get(name) ?? 0) + weight);
  return new Map([...sums].sort(([, a], [, b]) => b - a));
}

export function remediesFor(text: string): Remedies {
  const nearest = nearestTellings(text);
  const total = nearest.reduce((sum, { cosine }) => sum + cosine ** SHARPNESS, 0);
  const shares = tally(nearest.map(({ remedy, cosine }) => [remedy, cosine ** SHARPNESS / total]));
  const votesIn = (half: number, next: number): Map<string, number> =>
    tally(
      [...shares].flatMap(([remedy, share]) =>
        (remedy.toLowerCase().split("：")[half] ?? "")
          .split(" ")
          .map((word, at) => [word, share * next ** at] as const),
      ),
    );
  return {
    shares,
    goods: votesIn(0, NEXT_GOODS),
    qualities: votesIn(1, 1),
    nearness: nearest[0]?.cosine ?? 0,
  };
}
