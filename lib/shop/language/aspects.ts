// What shoppers ask about any product, in their words and in a record's.
import written from "./aspects.json" with { type: "json" };

export interface Aspect {
  name: string;
  words: string[];
  /** The base units that it is measured in, likeliest first. */
  units: string[];
}

const ASPECTS: Aspect[] = Object.entries<{ words: string; units?: string[] }>(written).map(
  ([name, { words, units = [] }]) => ({ name, words: words.split(" "), units }),
);

export function aspectsIn(text: string): Aspect[] {
  const said = text.replace("多长时间", "多久");
  return ASPECTS.filter(({ words }) => words.some((word) => said.includes(word)));
}
