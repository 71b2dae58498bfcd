// Shoppers tell of the trouble, and listings of the cure. A remedy is the goods that would help and the qualities that
// their listings would claim, with several tellings of its trouble. A message borrows from the tellings most like it.
import { type Ids, intersect } from "../search/vocabulary";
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

interface Tellings {
  texts: string[];
  remedies: string[];
  /** The places of the tellings that have each character. */
  holders: Map<string, Ids>;
}

let tellings: Tellings | undefined;

function indexTellings(): Tellings {
  const [texts, remedies]: [string[], string[]] = [[], []];
  const holders = new Map<string, number[]>();
  for (const [remedy, told] of Object.entries(needs))
    for (const text of told.split("|")) {
      for (const character of text) {
        const places = holders.get(character);
        if (!places) holders.set(character, [texts.length]);
        else if (places.at(-1) !== texts.length) places.push(texts.length);
      }
      texts.push(text);
      remedies.push(remedy);
    }
  return { texts, remedies, holders };
}

/** Only the tellings that have all of a gram's characters are read. */
function holdersOf({ texts, holders }: Tellings, gram: string): Ids {
  const some = Array.from(gram, (character): Ids => holders.get(character) ?? []).reduce(intersect);
  return gram[1] ? some.filter((at) => texts[at]?.includes(gram)) : some;
}

function nearestTellings(text: string): { remedy: string; cosine: number }[] {
  tellings ??= indexTellings();
  const { texts, remedies } = tellings;
  const shared = new Float32Array(texts.length);
  let squares = 0;
  for (const [gram, weight] of gramsOf(text)) {
    const holders = holdersOf(tellings, gram.replace(" ", ""));
    const worth = (weight * Math.log(texts.length / (holders.length + 1))) ** 2;
    squares += worth;
    for (const at of holders) (shared[at] as number) += worth;
  }
  const nearest: { remedy: string; cosine: number }[] = [];
  for (let at = 0, bar = 0; at < texts.length; at++) {
    if (!shared[at]) continue;
    const cosine = (shared[at] as number) / Math.sqrt(squares * PER_CHARACTER * (texts[at] as string).length);
    if (cosine <= bar) continue;
    const remedy = remedies[at] as string;
    nearest.splice(nearest.findLastIndex((other) => other.cosine >= cosine) + 1, 0, { remedy, cosine });
    nearest.splice(NEIGHBOURS);
    bar = nearest[NEIGHBOURS - 1]?.cosine ?? 0;
  }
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
