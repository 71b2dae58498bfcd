import type { Segmenter } from "@/db/connection/database";
import { compact, normalize } from "@/db/shop/search/normalize";
import { fieldsOf, phrasesOf } from "@/db/shop/search/terms";
import { purposesOf } from "../catalog/purposes";
import { isPlainAdapter, type Part } from "./parts";

export interface Purpose {
  /** The parts that serve it, each with how much it adds to its kind's centrality. */
  serving: Map<Part, number>;
  /** `none` when the shopper's words held no purpose, `unserved` when they were one that nothing serves. */
  source: "stated" | "implied" | "none" | "unserved";
  /** A purpose picked for the shopper. */
  chosen?: string;
}

/** Outweighs any number of products of a kind that the shopper did not speak of. */
const SPOKEN_OF = 1000;

/** The purposes that the owner has named, starting with the one that most parts on mounts serve. */
export function statedPurposes(parts: Part[]): string[] {
  const weights = new Map<string, number>();
  for (const { product, provides, requires } of parts) {
    const weight = provides.size + requires.length > 0 ? 10 : 1;
    for (const purpose of purposesOf(product)) weights.set(purpose, (weights.get(purpose) ?? 0) + weight);
  }
  return [...weights].sort(([, a], [, b]) => b - a).map(([purpose]) => purpose);
}

/** A word that the dictionary lacks comes a character at a time, so such neighbours are paired again. */
function possibleWords({ tag }: Segmenter, text: string): string[] {
  const words = phrasesOf(text).flatMap((phrase) => {
    const pieces = tag(phrase).map(({ word }) => word);
    const pairs = pieces.map((piece, at) => piece + (pieces[at + 1] ?? ""));
    return [phrase, ...pieces, ...pairs.filter(({ length }) => length === 2)];
  });
  return [...new Set([...words, ...(text.match(/[a-z]{3,}/g) ?? [])])].filter(({ length }) => length > 1);
}

/** One word, or two short ones, as against a sentence. With 配 or 套 it only asks for a kit. */
function isBare({ tag }: Segmenter, text: string): boolean {
  if (/^[a-z]{3,}$/.test(text)) return true;
  if (!/^\p{Script=Han}{2,4}$/u.test(text) || /[配套]/.test(text)) return false;
  return text.length === 2 || tag(text).every(({ word }) => word[1]);
}

/** A part counts for more the earlier its 用途 lists the purpose. */
function servingOf(parts: Part[], purposes: string[], spokenOf: Part[]): Map<Part, number> {
  const kinds = new Set(spokenOf.map(({ kind }) => kind));
  const serving = new Map<Part, number>();
  for (const part of parts) {
    const at = purposesOf(part.product).findIndex((own) => purposes.includes(own));
    if (at >= 0) serving.set(part, kinds.has(part.kind) ? SPOKEN_OF : 1 / (at + 1));
  }
  return serving;
}

const evenly = (parts: Part[]): Map<Part, number> => new Map(parts.map((part) => [part, 1]));

function without(text: string, words: string[]): string {
  return words
    .map((word) => normalize(word).trim())
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, word) => rest.replaceAll(word, " "), text);
}

/** Reads a purpose, which may be a whole sentence that also names the device and parts. */
export function readPurpose(
  segmenter: Segmenter,
  parts: Part[],
  said: string,
  names: { device: string[]; parts: string[] },
): Purpose {
  const sentence = without(normalize(said), names.device);
  const text = without(sentence, names.parts).replace(/\p{P}/gu, " ").trim();
  const words = possibleWords(segmenter, text);
  const stated = statedPurposes(parts);
  const whole = compact(said);
  const asked = stated.filter((own) => {
    const key = compact(own);
    return whole.includes(key) || words.some((word) => key.includes(word));
  });
  const kinds = [...new Set(parts.map(({ kind }) => kind))].filter((kind) => {
    const key = compact(kind);
    return (key.length > 1 && text.includes(key)) || words.some((word) => key.endsWith(word));
  });
  const spokenOf = parts.filter(({ kind }) => kinds.includes(kind));
  if (asked.length > 0) return { serving: servingOf(parts, asked, spokenOf), source: "stated" };

  const picked = (chosen: string, source: Purpose["source"]): Purpose => ({
    serving: servingOf(parts, [chosen], spokenOf),
    source,
    chosen,
  });
  // A kind of part stands for the purpose that such parts serve.
  const [ofKinds] = statedPurposes(spokenOf);
  if (ofKinds) return picked(ofKinds, "implied");

  const mentioning = (sought: string[]): Part[] =>
    parts.filter(({ product }) => {
      const own = sought.length > 0 ? Object.values(fieldsOf(product)).join("\n") : "";
      return sought.some((word) => own.includes(word));
    });
  const found = mentioning(words);
  const untagged = found.filter(({ product }) => purposesOf(product).length === 0);
  const bare = isBare(segmenter, text) && compact(text) === compact(sentence);
  // Some word of a sentence is bound to be in some description, so a stray hit does not beat the owner's purposes.
  const leastKinds = bare || stated.length === 0 ? 1 : 2;
  if (untagged.length * 2 >= found.length && new Set(untagged.map(({ kind }) => kind)).size >= leastKinds)
    return { serving: evenly(untagged), source: "stated" };
  if (bare) {
    const [ofText] = statedPurposes(mentioning([text]));
    return ofText ? picked(ofText, "implied") : { serving: new Map(), source: "unserved" };
  }
  if (stated[0]) return picked(stated[0], "none");
  return { serving: evenly(parts.filter((part) => !isPlainAdapter(part))), source: "none" };
}
