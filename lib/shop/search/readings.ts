import { findProductsByIds } from "@/db/product-lookups";
import { findIdsWithTerms } from "@/db/search/postings";
import { fieldsOf, phrasesOf, syllableOf, TERM } from "@/db/search/terms";
import { listSynonyms } from "@/db/synonyms";
import { normalize } from "../language/normalize";
import type { Shop } from "../types";
import { soundTerms } from "./titles-spell";

export const LONGEST_QUERY = 80;
const SYLLABLE =
  /^(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])(?:[aeiouv]|a[ion]|ang|e[in]|eng|i[aenu]|ia[no]|i[ao]?ng|ou|ong|u[aeino]|ua[in]|uang|ve)|a[ion]?|ang|e[nr]?|ou)$/;
/** Nouns whose last character drops out in compounds: 裤子 in 牛仔裤, 茶叶 in 绿茶. */
const BOUND_NOUN = /([鞋裤裙帽袜靴杯盘勺筷刀桌椅凳柜箱盒袋架夹笼垫毯瓶罐绳梳])子|(茶)叶(?!.)|(衣)服(?!.)/g;

/** Every way to cut letters into pinyin syllables, longest syllables first. */
function* syllablesOf(letters: string): Generator<string[]> {
  if (!letters) yield [];
  for (let length = Math.min(6, letters.length); length > 0; length--) {
    const first = letters.slice(0, length);
    if (SYLLABLE.test(first)) for (const rest of syllablesOf(letters.slice(length))) yield [first, ...rest];
  }
}

/** The characters that the catalogue most often writes for this pinyin. */
async function spellPinyin({ db }: Shop, typed: string): Promise<string | null> {
  if ((await findIdsWithTerms(db, [TERM.unit + typed], 1)).length > 0) return null;
  let tries = 4;
  for (const syllables of syllablesOf(typed.replaceAll(" ", ""))) {
    if (tries-- === 0) break;
    const counts = new Map<string, number>();
    for (const product of await findProductsByIds(
      db,
      await findIdsWithTerms(db, soundTerms(syllables), 30),
    )) {
      const { name, attributes } = fieldsOf(product);
      for (const phrase of phrasesOf(`${name} ${attributes}`)) {
        for (let at = 0; at + syllables.length <= phrase.length; at++) {
          const spelling = phrase.slice(at, at + syllables.length);
          if (syllables.every((syllable, offset) => syllableOf(spelling.charAt(offset)) === syllable)) {
            counts.set(spelling, (counts.get(spelling) ?? 0) + 1);
          }
        }
      }
    }
    const [commonest] = [...counts].sort(([, a], [, b]) => b - a);
    if (commonest) return commonest[0];
  }
  return null;
}

function synonymsOf({ db }: Shop): Promise<{ word: string; meaning: string }[]> {
  return db.cached("synonyms", async () =>
    (await listSynonyms(db))
      .map(({ word, meaning }) => ({ word: normalize(word).trim(), meaning: normalize(meaning).trim() }))
      .filter(({ word }) => word)
      .sort((a, b) => b.word.length - a.word.length),
  );
}

async function withSynonyms(shop: Shop, text: string): Promise<string> {
  const synonyms = (await synonymsOf(shop)).filter(({ word }) => text.includes(word));
  if (synonyms.length === 0) return text;
  // A meaning stands for itself, so that 脚架 is left alone inside 三脚架.
  const meanings = new Map(synonyms.map(({ meaning }) => [meaning, meaning]));
  for (const { word, meaning } of synonyms) meanings.set(word, meaning);
  const choices = [...meanings.keys()]
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[^\p{L}\p{N}\s]/gu, "\\$&"));
  const pattern = new RegExp(
    `(?!(?<=[a-z])[a-z])(${choices.join("|")})(?:(?<=[a-z])e?s)?(?!(?<=[a-z])[a-z])`,
    "g",
  );
  return text.replace(pattern, (_, word: string) => meanings.get(word) ?? word);
}

/** The texts to look for: the words as typed, then with the owner's synonyms, and pinyin turned into characters. */
export async function readingsOf(shop: Shop, words: string): Promise<string[]> {
  const typed = normalize(words).trim().slice(0, LONGEST_QUERY);
  let meant = (await withSynonyms(shop, typed)).replace(BOUND_NOUN, "$1$2$3");
  const spaced = meant.match(/(?<![a-z\d])[a-z]{2,6}(?: [a-z]{2,6}){1,5}(?![a-z\d])/g) ?? [];
  for (const letters of [...spaced, ...(meant.match(/(?<![a-z\d])[a-z]{4,24}(?![a-z\d])/g) ?? [])].slice(
    0,
    4,
  )) {
    const spelled = meant.includes(letters) && (await spellPinyin(shop, letters));
    if (spelled) meant = meant.replace(letters, spelled);
  }
  return [...new Set([typed, meant])];
}
