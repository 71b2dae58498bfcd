import { type Gist, gistByWords } from "./gist";

/** 0 is the likeness to any need. `own` is that to the text alone, without its remedies. */
export interface Likeness {
  likeness: number;
  own: number;
}

/** What an encoder makes of one text. */
export interface Nearness {
  /** The products that lie nearest to it and its remedies, which come with their shares. */
  products(count: number, remedies: Map<string, number>): Promise<(Likeness & { key: number })[]>;
  /**
   * How like it other texts are, by their keys, in deviations above how like it the example sentences are; a raw
   * cosine means something else with each encoder. A text that has no vector yet is left out.
   */
  to(keys: number[]): Promise<Map<number, number>>;
}

export interface Sense {
  gist: Gist;
  /** Absent when no encoder answered in time. */
  near?: Nearness;
}

/** The shop's encoder. It never throws, and never keeps a shopper waiting long. */
export interface Meaning {
  read(text: string): Promise<Sense | undefined>;
}

export const senseOf = async ({ meaning }: { meaning?: Meaning }, text: string): Promise<Sense> =>
  (await meaning?.read(text)) ?? { gist: await gistByWords(text) };
