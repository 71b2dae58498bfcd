import { codesOf, fieldsOf, syllableOf, TERM, trigramsOf } from "@/db/search/terms";
import { normalize } from "../language/normalize";
import type { Product } from "../types";
import { type Reading, WEIGHT } from "./reading";

/** How well one product answers one reading of a query. */
export interface Judgement {
  /** For ranking: BM25 over characters, with bigrams, sounds and pieces of model numbers. */
  score: number;
  /** For deciding whether to show it at all: the share of the query that it has as words, from 0 to 1. */
  coverage: number;
  /** Every word of the query is somewhere in its text, if only in the description. */
  wholly: boolean;
  /** Its category is the kind of thing asked for. */
  ofKind: boolean;
}

/** How much of a character or word counts as covered, by where and how it is found. */
const CREDIT = { homophone: 0.9, attribute: 0.85, stray: 0.6, description: 0.45 };
// Titles are stuffed with keywords, so a long one is only slightly less about each of them.
const LENGTH_PENALTY = 0.2;
const USUAL_TITLE_LENGTH = 30;
const KIND_BONUS = 0.3;

type Fields = ReturnType<typeof fieldsOf>;
interface Tally {
  score: number;
  covered: number;
  /** Some word of the query is there, not just its characters. */
  anchored: boolean;
  wholly: boolean;
}

/** Rare words matter more to coverage, but not so much that one unknown word outweighs the rest. */
const importance = (reading: Reading, unit: string): number =>
  (0.5 + reading.rarity(TERM.unit + unit) / reading.mostRarity) * (/^[a-z\d]{3}/.test(unit) ? 1.5 : 1);

function tallyPhrase(
  reading: Reading,
  phrase: Reading["phrases"][number],
  fields: Fields,
  sounds: string,
  tally: Tally,
): void {
  const { text, syllables, inWord } = phrase;
  const { name, attributes, description } = fields;
  const heard = syllables.map((syllable, at) => sounds.includes(` ${syllable} ${syllables[at + 1]} `));
  const inWordOf = (field: string, at: number): boolean =>
    text.length === 1
      ? field.includes(text)
      : (at > 0 && field.includes(text.slice(at - 1, at + 1))) ||
        (at + 1 < text.length && field.includes(text.slice(at, at + 2)));
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    const rarity = reading.rarity(TERM.unit + character);
    const named = name.includes(character);
    // Two syllables are easily alike by chance, so a proper word is taken for a slip only within a longer match.
    const longSound = [at - 2, at - 1, at].some((start) => heard[start] && heard[start + 1]);
    const slip = longSound || ((heard[at - 1] || heard[at]) && !inWord[at]);
    let [weight, credit, anchors] = [named ? 1 : 0, named ? CREDIT.stray : 0, true];
    if (inWordOf(name, at)) credit = 1;
    else if (inWordOf(attributes, at)) [weight, credit] = [weight || WEIGHT.attribute, CREDIT.attribute];
    else if (slip) [weight, credit] = [weight || (longSound ? 0.8 : 0.4), CREDIT.homophone];
    else if (text.length > 1 && inWordOf(description, at)) {
      [weight, credit] = [weight || WEIGHT.description, credit || CREDIT.description];
    } else anchors = false;
    tally.anchored ||= anchors;
    tally.wholly &&= anchors;
    tally.covered += credit * importance(reading, character);
    if (text.indexOf(character) === at) tally.score += weight * rarity;
    if (!heard[at]) continue;
    const spelled = name.includes(text.slice(at, at + 2));
    tally.score +=
      (WEIGHT.sound + (spelled ? WEIGHT.bigram : 0)) *
      reading.rarity(TERM.sound + syllables[at] + syllables[at + 1]);
  }
}

function tallyCode(
  reading: Reading,
  parts: string[],
  own: string[][],
  description: string,
  tally: Tally,
): void {
  const ownParts = own.flat();
  const joined = own.map((code) => code.join("")).join(" ");
  const whole = parts.join("");
  const found = trigramsOf(whole).filter((trigram) => joined.includes(trigram));
  for (const trigram of new Set(found))
    tally.score += WEIGHT.trigram * reading.rarity(TERM.trigram + trigram);
  parts.forEach((part, at) => {
    const rarity = reading.rarity(TERM.unit + part);
    const paired = (left?: string, right?: string): boolean =>
      own.some((code) =>
        code.some((one, index) => one === left && right !== undefined && code[index + 1] === right),
      );
    if (paired(parts[at - 1], part))
      tally.score += WEIGHT.pair * reading.rarity(TERM.pair + parts[at - 1] + part);
    let credit = 0;
    if (ownParts.includes(part)) {
      tally.score += rarity;
      const alone =
        part.length < 3 && parts.length > 1 && !paired(parts[at - 1], part) && !paired(part, parts[at + 1]);
      credit = alone ? CREDIT.stray / 2 : 1;
    } else if (whole.length > 2 && joined.includes(whole)) credit = CREDIT.homophone;
    else if (part.length > 3) {
      const trigrams = trigramsOf(part);
      credit =
        (CREDIT.homophone * trigrams.filter((trigram) => found.includes(trigram)).length) / trigrams.length;
    }
    if (
      credit < CREDIT.description &&
      description.includes(part) &&
      codesOf(description).flat().includes(part)
    ) {
      tally.score += WEIGHT.description * rarity;
      credit = CREDIT.description;
    }
    tally.anchored ||= credit >= CREDIT.description;
    tally.wholly &&= credit >= CREDIT.description;
    tally.covered += credit * importance(reading, part);
  });
}

/** The kinds that a category names: 相机包与肩带 names two, and 服装 > 衬衫 one at each level. */
export function kindsOf({ category }: Product): string[] {
  return category
    ? normalize(category)
        .split(/\s*[与和及、/>,|]\s*/)
        .filter(Boolean)
    : [];
}

export function judge(reading: Reading, product: Product): Judgement {
  const fields = fieldsOf(product);
  const tally: Tally = { score: 0, covered: 0, anchored: false, wholly: true };
  const sounds = ` ${Array.from(fields.name, (character) => (character < "\u3400" ? "-" : syllableOf(character))).join(" ")} `;
  for (const phrase of reading.phrases) tallyPhrase(reading, phrase, fields, sounds, tally);
  if (reading.codes.length > 0) {
    const own = codesOf(`${fields.name}\n${fields.attributes}`);
    const sku = codesOf(normalize(product.sku));
    for (const parts of reading.codes) {
      // A SKU counts only when a good part of it is typed: its stray numbers mean nothing.
      const bySku = parts.join("").length > 3 && sku.flat().join("").includes(parts.join(""));
      tallyCode(reading, parts, bySku ? [...own, ...sku] : own, fields.description, tally);
    }
  }
  const units = [...reading.phrases.flatMap(({ text }) => [...text]), ...reading.codes.flat()];
  const coverage = tally.covered / units.reduce((sum, unit) => sum + importance(reading, unit), 0);
  // Chinese names a thing last: 碳纤维三脚架 is a 三脚架, and 三脚架收纳包 is not.
  const kindAt = kindsOf(product).reduce((last, kind) => {
    const sound = [...kind].map(syllableOf).join(" ");
    const asked = ({ text, syllables }: Reading["phrases"][number]): boolean =>
      text.endsWith(kind) || kind.endsWith(text) || (kind.length > 2 && syllables.join(" ").endsWith(sound));
    return Math.max(last, reading.phrases.findLastIndex(asked));
  }, -1);
  const bonus = 1 + (KIND_BONUS * (kindAt + 1)) / Math.max(1, reading.phrases.length);
  const length = 1 + LENGTH_PENALTY * (product.title.length / USUAL_TITLE_LENGTH - 1);
  return {
    score: (tally.score * bonus) / length / reading.total,
    coverage: tally.anchored ? coverage : 0,
    wholly: tally.wholly,
    ofKind: kindAt >= 0 && tally.anchored,
  };
}
