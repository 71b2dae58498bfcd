import { normalize } from "@/db/shop/search/normalize";

const PAIR_WEIGHT = 0.7;
/** Only so much of a message is read. */
export const LONGEST = 120;

/** Characters, Latin words, and pairs of them. All numbers count as one, and E1 or E-03 is another word than E. */
export function gramsOf(text: string): Map<string, number> {
  const units =
    normalize(text.slice(0, LONGEST))
      .replace(/(?<=\b[a-z])-[a-z]?\d+|\d+/g, "0")
      .match(/[a-z]+0?|[\p{L}0]/gu) ?? [];
  const pairs = units.slice(1).map((unit, at) => [`${units[at]} ${unit}`, PAIR_WEIGHT] as const);
  return new Map([...units.map((unit) => [unit, 1] as const), ...pairs]);
}
