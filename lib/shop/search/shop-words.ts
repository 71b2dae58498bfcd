import { findProductsByIds } from "@/db/shop/product-lookups";
import { normalize } from "@/db/shop/search/normalize";
import { findIdsWithTerms } from "@/db/shop/search/postings";
import { fieldsOf, phrasesOf, soundTerms, syllableOf, TERM } from "@/db/shop/search/terms";
import { listSynonyms } from "@/db/shop/synonyms";
import type { Shop } from "../shop";
import { vocabularyOf } from "./vocabulary";

const SYLLABLE =
  /^(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])(?:[aeiouv]|a[ion]|ang|e[in]|eng|i[aenu]|ia[no]|i[ao]?ng|ou|ong|u[aeino]|ua[in]|uang|ve)|a[ion]?|ang|e[nr]?|ou)$/;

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
  return db.learned("synonyms", async () =>
    (await listSynonyms(db))
      .map(({ word, meaning }) => ({ word: normalize(word).trim(), meaning: normalize(meaning).trim() }))
      .filter(({ word }) => word)
      .sort((a, b) => b.word.length - a.word.length),
  );
}

async function withSynonyms(shop: Shop, text: string): Promise<string> {
  const synonyms = (await synonymsOf(shop)).filter(({ word }) => text.includes(word));
  if (synonyms.length === 0) return text;
  // A word is left alone inside its own meaning, and inside the name of another kind.
  const meanings = new Map(synonyms.map(({ meaning }) => [meaning, meaning]));
  for (const { word, meaning } of synonyms) meanings.set(word, meaning);
  const choices = [...meanings.keys()]
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[^\p{L}\p{N}\s]/gu, "\\$&"));
  const pattern = new RegExp(
    `(?!(?<=[a-z])[a-z])(${choices.join("|")})(?:(?<=[a-z])e?s)?(?!(?<=[a-z])[a-z])`,
    "g",
  );
  const { isKind } = await vocabularyOf(shop);
  return text.replace(pattern, (said, word: string, at: number) =>
    at > 0 && isKind(text.charAt(at - 1) + word) ? said : (meanings.get(word) ?? word),
  );
}

/** A normalized text in the shop's own words: with the owner's synonyms, and pinyin turned into characters. */
export async function inShopWords(shop: Shop, typed: string): Promise<string> {
  let meant = await withSynonyms(shop, typed);
  const spaced = meant.match(/(?<![a-z\d])[a-z]{2,6}(?: [a-z]{2,6}){1,5}(?![a-z\d])/g) ?? [];
  const joined = meant.match(/(?<![a-z\d])[a-z]{4,24}(?![a-z\d])/g) ?? [];
  for (const letters of [...spaced, ...joined].slice(0, 4)) {
    const spelled = meant.includes(letters) && (await spellPinyin(shop, letters));
    if (spelled) meant = meant.replace(letters, spelled);
  }
  return meant;
}
