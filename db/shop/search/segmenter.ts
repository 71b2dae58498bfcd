import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Jieba } from "@node-rs/jieba";
import type { Segmenter } from "@/db/connection/database";

function load(): { jieba: Jieba; endShares: Map<string, number> } {
  const dictionary = readFileSync(createRequire(import.meta.url).resolve("@node-rs/jieba/dict.txt"));
  const counts = new Map<string, { all: number; last: number }>();
  for (const [, noun = ""] of dictionary.toString().matchAll(/^(\S{2,4}) \d+ nz?$/gm)) {
    for (let at = 0; at < noun.length; at++) {
      const count = counts.get(noun.charAt(at)) ?? { all: 0, last: 0 };
      count.all++;
      if (at === noun.length - 1) count.last++;
      counts.set(noun.charAt(at), count);
    }
  }
  const endShares = new Map([...counts].map(([character, { all, last }]) => [character, last / (all + 3)]));
  return { jieba: Jieba.withDict(dictionary), endShares };
}

// A memo of a constant: the dictionary takes a third of a second and 40 MB, and many commands never need it.
let loaded: ReturnType<typeof load> | undefined;
const dictionary = (): ReturnType<typeof load> => {
  loaded ??= load();
  return loaded;
};

/** Jieba with its own dictionary. It guesses no new words, so a name that it lacks comes a character at a time. */
export const segmenter: Segmenter = {
  tag: (text) => dictionary().jieba.tag(text, false),
  endShare: (character) => dictionary().endShares.get(character) ?? 0,
};
