// The shop's own words: what its catalogue says that things are, who makes them and what it states of them.
import { LRUCache } from "lru-cache";
import { findProductsByIds } from "@/db/shop/product-lookups";
import { listCategories } from "@/db/shop/products";
import { ABSTRACT, isThingLike, standingOfWord } from "@/db/shop/search/kinds";
import { measuresAmong, type StatedMeasure, type Tally, tally } from "@/db/shop/search/learned";
import { normalize } from "@/db/shop/search/normalize";
import { postingsReader } from "@/db/shop/search/postings";
import { codesOf, phrasesOf, soundTerms, syllableOf, TERM } from "@/db/shop/search/terms";
import { splitHeader, traitsOf } from "@/db/shop/search/traits";
import type { Shop } from "../shop";
import { soundOf } from "./product-text";

/** Product ids in ascending order. */
export type Ids = readonly number[];

export interface Vocabulary {
  /** The products whose name or short attributes may hold a normalized word. The index knows no order, so a few may not. */
  mentioning(word: string): Ids;
  /** The same, of the opening of their descriptions. */
  describing(word: string): Ids;
  /** Whether the index has it as what some products are. `ofKind` may find products for other words too. */
  isKind(word: string): boolean;
  /** Whether a word has the form of a thing's name, sold here or not. */
  isThingLike(word: { text: string; tag: string }): boolean;
  /** The kind that people shorten to its first character. */
  kindShortenedTo(character: string): string | undefined;
  /** The products that are what a word names. */
  ofKind(word: string): Promise<Ids>;
  /** The kind that a word is a homophone slip for. */
  kindSounding(word: string): string | undefined;
  /** By their normalized names, as the shop writes them. */
  brands: Map<string, string>;
  /** Whether a word is part of an attribute's name. */
  namesAttribute(word: string): boolean;
  measuresOf(kind?: string): Promise<StatedMeasure[]>;
}

/** A category with more strays than this is a shelf for many things, and all of them count. */
const STRAY_SHARE = 0.25;
const ENOUGH = 100;
/** A word is a kind only if it names this share of the products that mention it. */
const NAMING_SHARE = 0.1;
/** The same, for a word that the index has as no product's kind. */
const STANDING_SHARE = 0.2;
/** In a catalogue of more kinds than this, nearly any two syllables sound like one. */
const SOUNDED = 200;
const MOST_TERMS = 40;

export function intersect(a: Ids, b: Ids): Ids {
  const [few, many] = a.length < b.length ? [a, b] : [b, a];
  let at = 0;
  return few.filter((id) => {
    while ((many[at] ?? id) < id) at++;
    return many[at] === id;
  });
}

export const unite = (lists: Ids[]): Ids =>
  lists.length === 1 ? (lists[0] ?? []) : [...new Set(lists.flat())].sort((a, b) => a - b);

async function learn({ db }: Shop): Promise<Vocabulary> {
  const postings = await postingsReader(db);
  const unitsOf = (word: string): string[] => [...phrasesOf(word).join(""), ...codesOf(word).flat()];
  const mentioning = (word: string): Ids => {
    const sounds = phrasesOf(word).flatMap((phrase) => soundTerms([...phrase].map(syllableOf)));
    return postings(...[...unitsOf(word).map((unit) => TERM.unit + unit), ...sounds].slice(0, MOST_TERMS));
  };
  const namingShare = (word: string): number =>
    postings(TERM.kind + word).length / (mentioning(word).length || 1);

  const findKind = async (word: string): Promise<Ids> => {
    const [named = [], shelved = [], strays = []] = [TERM.kind, TERM.shelf, TERM.stray].map((term) =>
      postings(term + word),
    );
    const few = strays.length < Math.min(ENOUGH, (strays.length + shelved.length) * STRAY_SHARE);
    // Among products that say they are their category, one that is plainly something else was filed there by mistake.
    const kept = few
      ? (await findProductsByIds(db, [...strays]))
          .filter((product) => namingShare(traitsOf(db.segmenter, product).kind ?? "") < 0.5)
          .map(({ id }) => id)
      : strays;
    const sure = unite([named, shelved, kept].filter(({ length }) => length > 0));
    // A stuffed title has several names for its product, and the index holds only the likeliest.
    const taken = new Set([...sure, ...strays]);
    const others =
      word[1] && sure.length < ENOUGH
        ? mentioning(word)
            .filter((id) => !taken.has(id))
            .slice(0, ENOUGH)
        : [];
    const standings = (await findProductsByIds(db, others)).map((product) => ({
      id: product.id,
      standing: standingOfWord(db.segmenter, product, word),
    }));
    const also = standings.flatMap(({ id, standing }) => (standing > 0 ? id : []));
    return sure[0] || also.length >= standings.length * STANDING_SHARE ? unite([sure, also]) : [];
  };

  const kinds = new LRUCache<string, Promise<Ids>>({ max: 200, memoMethod: findKind });
  const measures = new LRUCache<string, Promise<StatedMeasure[]>>({
    max: 200,
    memoMethod: async (kind) => measuresAmong(db, kind ? await kinds.memo(kind) : null),
  });
  const names = [...(await listCategories(db)), ...(await tally(db, "kinds"))].map(({ name }) =>
    normalize(name),
  );
  // A character names a kind if it ends two different names, or is by its form a thing's name.
  const ends = [...new Set(names.map((name) => name.slice(-2)))].map((end) => end.slice(-1));
  const endings = new Set(
    ends.filter((word, at) => ends.indexOf(word) < at || isThingLike(db.segmenter, { word, tag: "n" })),
  );
  const bySound = new Map(
    names
      .slice(0, SOUNDED)
      .flatMap((name) => [name, name.slice(-3), name.slice(-2)])
      .map((name) => [soundOf(name), name]),
  );
  const attributes = (await tally(db, "attributes")).map(({ name }) => normalize(splitHeader(name).name));
  return {
    mentioning,
    describing: (word) =>
      postings(
        ...unitsOf(word)
          .map((unit) => TERM.description + unit)
          .slice(0, MOST_TERMS),
      ),
    isKind: (word) =>
      word[1]
        ? [TERM.shelf, TERM.stray].some((term) => postings(term + word)[0]) ||
          namingShare(word) >= NAMING_SHARE
        : endings.has(word) && !ABSTRACT.test(word),
    isThingLike: ({ text: word, tag }) =>
      !(word[1] && /^[vc]/.test(tag)) && isThingLike(db.segmenter, { word, tag }),
    kindShortenedTo: (character) =>
      names
        .slice(0, SOUNDED)
        .find((name) => name[2] && name.startsWith(character) && db.segmenter.tag(name).length === 1),
    ofKind: (word) => kinds.memo(word),
    kindSounding: (word) => bySound.get(soundOf(word)),
    brands: new Map((await tally(db, "brands")).map(({ name }) => [normalize(name), name])),
    namesAttribute: (word) => word.length > 1 && attributes.some((name) => name.includes(word)),
    measuresOf: (kind = "") => measures.memo(kind),
  };
}

export const vocabularyOf = (shop: Shop): Promise<Vocabulary> =>
  shop.db.learned("vocabulary", () => learn(shop));

/** The commonest kinds, to show: without a brand or a feature that a few titles happen to end in. */
export const mainKinds = (shop: Shop): Promise<Tally[]> =>
  shop.db.learned("main-kinds", async () => {
    const { isKind, brands } = await vocabularyOf(shop);
    const kinds = (await tally(shop.db, "kinds")).slice(0, ENOUGH);
    return kinds.filter(({ name }) => isKind(name) && !brands.has(name));
  });
