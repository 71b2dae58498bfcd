import type { Product } from "@/db/schema/shop/records";
import { codesOf, TERM, trigramsOf } from "@/db/shop/search/terms";
import { fullTextOf, type ProductText } from "./product-text";
import { trigramWeight, WEIGHT, type WeighedWords } from "./weigh-words";

/** How well one product answers a query. */
export interface Judgement {
  /** For ranking: BM25 over characters, with bigrams, sounds and pieces of model numbers. */
  score: number;
  /** For deciding whether to show it at all: the share of the query that it has as words, from 0 to 1. */
  coverage: number;
  /** Every word of the query is somewhere in its text, if only in the description. */
  wholly: boolean;
  /** Where it has a word of the query, rather than stray characters. */
  anchor: "name" | "description" | null;
}

/** How much of a character or word counts as covered, by where and how it is found. */
const CREDIT = { homophone: 0.9, attribute: 0.85, stray: 0.6, description: 0.45 };
// Titles are stuffed with keywords, so a long one is only slightly less about each of them.
const LENGTH_PENALTY = 0.15;
const REPEAT_BONUS = 0.15;
/** A phrase ends in the name of the thing; what comes before only describes it. */
const HEAD_BONUS = 0.15;
/** A homophone beside the character itself, in a match of two syllables and in a longer one. */
const SLIP = { short: 0.6, long: 0.8 };
const USUAL_TITLE_LENGTH = 30;

interface Tally {
  score: number;
  covered: number;
  asked: number;
  anchor: Judgement["anchor"];
  wholly: boolean;
}

/** Rare words matter more to coverage, but not so much that one unknown word outweighs the rest. */
const importance = (query: WeighedWords, rarity: number): number => 0.5 + rarity / query.mostRarity;

function note(tally: Tally, anchor: Judgement["anchor"]): void {
  if (!anchor) tally.wholly = false;
  else if (tally.anchor !== "name") tally.anchor = anchor;
}

function tallyPhrase(
  query: WeighedWords,
  phrase: WeighedWords["phrases"][number],
  fields: ProductText,
  tally: Tally,
): void {
  const { text, inWord, pairs, rarities } = phrase;
  const { name, attributes, description, sounds } = fields;
  const heard = pairs.map((pair) => sounds.includes(pair.sound));
  const inWordOf = (field: string, at: number): boolean =>
    text.length === 1
      ? field.includes(text)
      : (at > 0 && field.includes(text.slice(at - 1, at + 1))) ||
        (at + 1 < text.length && field.includes(text.slice(at, at + 2)));
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    const rarity = rarities[at] ?? 0;
    const named = name.includes(character);
    // Two syllables are easily alike by chance, so a proper word is taken for a slip only within a longer match.
    const [before, after] = [at > 0 && heard[at - 1], heard[at]];
    const longSound = (before && (after || (at > 1 && heard[at - 2]))) || (after && heard[at + 1]);
    const slip = longSound || ((before || after) && !inWord[at]);
    const repeated = name.indexOf(character) !== name.lastIndexOf(character);
    let [weight, credit] = named ? [repeated ? 1 + REPEAT_BONUS : 1, CREDIT.stray] : [0, 0];
    let anchor: Judgement["anchor"] = "name";
    if (inWordOf(name, at)) credit = 1;
    else if (inWordOf(attributes, at)) [weight, credit] = [weight || WEIGHT.attribute, CREDIT.attribute];
    else if (slip) [weight, credit] = [weight || (longSound ? SLIP.long : SLIP.short), CREDIT.homophone];
    else if (text.length > 1 && inWordOf(description, at)) {
      [weight, credit] = [weight || WEIGHT.description, credit || CREDIT.description];
      anchor = "description";
    } else anchor = null;
    note(tally, anchor);
    tally.covered += credit * importance(query, rarity);
    tally.asked += importance(query, rarity);
    if (text.indexOf(character) === at)
      tally.score += weight * rarity * (at >= text.length - 2 ? 1 + HEAD_BONUS : 1);
    if (!heard[at]) continue;
    const spelled = name.includes(text.slice(at, at + 2));
    tally.score += (WEIGHT.sound + (spelled ? WEIGHT.bigram : 0)) * (pairs[at]?.rarity ?? 0);
  }
}

function tallyCode(
  query: WeighedWords,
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
    tally.score += trigramWeight(parts) * query.rarity(TERM.trigram + trigram);
  parts.forEach((part, at) => {
    const rarity = query.rarity(TERM.unit + part);
    const paired = (left?: string, right?: string): boolean =>
      own.some((code) =>
        code.some((one, index) => one === left && right !== undefined && code[index + 1] === right),
      );
    if (paired(parts[at - 1], part))
      tally.score += WEIGHT.pair * query.rarity(TERM.pair + parts[at - 1] + part);
    let credit = 0;
    if (ownParts.includes(part)) {
      tally.score += rarity;
      const alone =
        part.length < 3 && parts.length > 1 && !paired(parts[at - 1], part) && !paired(part, parts[at + 1]);
      credit = alone ? CREDIT.stray : 1;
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
    const several = parts.filter((one) => one.length > 1 && ownParts.includes(one)).length > 1;
    const named = credit === CREDIT.stray ? several : credit > CREDIT.description;
    note(tally, named ? "name" : credit === CREDIT.description ? "description" : null);
    const worth = importance(query, rarity) * (part.length > 2 ? 1.5 : 1);
    tally.covered += credit * worth;
    tally.asked += worth;
  });
}

export function judge(query: WeighedWords, product: Product): Judgement {
  const fields = fullTextOf(product);
  const { codes: own, skuCodes: sku } = fields;
  const tally: Tally = { score: 0, covered: 0, asked: 0, anchor: null, wholly: true };
  for (const phrase of query.phrases) tallyPhrase(query, phrase, fields, tally);
  for (const parts of query.codes) {
    // A SKU counts only when a good part of it is typed: its stray numbers mean nothing.
    const bySku = parts.join("").length > 3 && sku.flat().join("").includes(parts.join(""));
    tallyCode(query, parts, bySku ? [...own, ...sku] : own, fields.description, tally);
  }
  const coverage = tally.covered / tally.asked;
  const length = 1 + LENGTH_PENALTY * (product.title.length / USUAL_TITLE_LENGTH - 1);
  return {
    score: tally.score / length / query.total,
    coverage,
    wholly: tally.wholly,
    anchor: tally.anchor,
  };
}
