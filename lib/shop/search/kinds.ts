import { syllableOf } from "@/db/search/terms";
import { normalize } from "../language/normalize";
import type { Product } from "../types";
import type { Reading } from "./reading";

/** A text's syllables, with a dash for each character that has none. */
export function soundOf(text: string): string {
  const sounds: string[] = [];
  for (const character of text) sounds.push(character < "\u3400" ? "-" : syllableOf(character));
  return sounds.join(" ");
}

/**
 * What a product is, by its category: 服装 > 衬衫 gives both levels. Of a shared shelf such as 相机包与肩带,
 * it is the kind whose last character its title has.
 */
export function kindsOf({ category }: Product, title: string): string[] {
  if (!category) return [];
  return normalize(category)
    .split(/\s*[/>,|]\s*/)
    .flatMap((level) => {
      const kinds = level.split(/(?<=..)[与和及、]/);
      const own = kinds.filter((kind) => title.includes(kind.slice(-1)));
      return own.length > 0 ? own : kinds;
    })
    .filter(Boolean);
}

/** The last phrase that asks for one of these kinds, or -1. Chinese names a thing last: 三脚架收纳包 is no 三脚架. */
export function kindAskedAt({ phrases }: Reading, kinds: string[]): number {
  return phrases.findLastIndex(({ text, syllables }) =>
    kinds.some(
      (kind) =>
        text.endsWith(kind) ||
        kind.endsWith(text) ||
        (kind.length > 1 && syllables.slice(-kind.length).join(" ") === soundOf(kind)),
    ),
  );
}
