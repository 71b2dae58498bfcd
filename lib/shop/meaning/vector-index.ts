// One encoder's view of the shop: it makes the vectors that are missing, and compares a text with them.

import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Database } from "@/db/connection/database";
import { knowledgePages } from "@/db/shop/knowledge";
import { findProductsByIds } from "@/db/shop/product-lookups";
import { glossKeyPages, glossOf, idsWithGlosses, keyOfText } from "@/db/shop/search/gloss";
import { openNearestIndex, type VectorStore } from "@/db/shop/vectors";
import { glossesOf } from "../knowledge/passages";
import { EXAMPLES, learnGists } from "./gist";
import { REMEDIES } from "./remedies";
import type { Nearness, Sense } from "./sense";
import { createSketches } from "./sketches";
import { addTo, centreOf, direction, dot, standardizer } from "./vectors";

export type Progress = { of: "examples" | "products"; done: number; total: number };

export interface Encoding {
  batch: number;
  encode(texts: string[]): Promise<Float32Array[]>;
  onProgress(progress: Progress): void;
}

export interface VectorIndex {
  /**
   * Goes through the shop's texts until `isStale` says to stop. Gives the keys in use if it got to the end.
   * Unless it `makes` vectors, it only takes up those that another server has made, and gets there once that has.
   */
  update(isStale: () => Promise<boolean>, makes: boolean): Promise<Set<number> | undefined>;
  senseOf(text: string, vector: Float32Array): Sense;
}

/** Every so many examples are a sample of what shoppers say, to measure likeness against. */
const SAMPLE_EVERY = 25;
const READ_AT_ONCE = 500;
/** A commit for every few would cost more than a quick encoder does. */
const EXAMPLES_AT_ONCE = 200;

/** Reads stored vectors, and keeps the last `max` in the form in which they are used. */
function keeping(
  store: VectorStore,
  max: number,
  form: (vector: Float32Array) => Float32Array,
): VectorStore["get"] {
  const kept = new LRUCache<number, Float32Array>({ max });
  return async (keys) => {
    const found = new Map<number, Float32Array>();
    for (const key of keys) if (kept.has(key)) found.set(key, kept.get(key) as Float32Array);
    for (const [key, stored] of await store.get(keys.filter((key) => !found.has(key)))) {
      const vector = form(stored);
      kept.set(key, vector);
      found.set(key, vector);
    }
    return found;
  };
}

export async function buildVectorIndex(
  db: Database,
  store: VectorStore,
  encoding: Encoding,
): Promise<VectorIndex> {
  const { batch, encode, onProgress } = encoding;
  const make = async (texts: string[], after: (done: number) => unknown, step = batch): Promise<boolean> => {
    for (let at = 0; at < texts.length; at += step) {
      const some = texts.slice(at, at + step);
      const vectors: Float32Array[] = [];
      for (let from = 0; from < some.length; from += batch)
        vectors.push(...(await encode(some.slice(from, from + batch))));
      await store.put(new Map(some.map((text, place) => [keyOfText(text), vectors[place] as Float32Array])));
      if ((await after(at + some.length)) === true) return false;
    }
    return true;
  };
  const taught = [...EXAMPLES.map(({ text }) => text), ...REMEDIES];
  const exampleKeys = taught.map(keyOfText);
  const known = await store.get(exampleKeys);
  const unmade = taught.filter((_, at) => !known.has(exampleKeys[at] as number));
  await make(unmade, (done) => onProgress({ of: "examples", done, total: unmade.length }), EXAMPLES_AT_ONCE);
  const stored = unmade[0] ? await store.get(exampleKeys) : known;
  const examples = exampleKeys.map((key) => stored.get(key) as Float32Array);
  const anyRemedy = centreOf(examples.splice(EXAMPLES.length));
  const centre = centreOf(examples);
  const directions = examples.map((vector) => direction(vector, centre));
  const gistOf = await learnGists(directions);
  const sample = directions.filter((_, at) => at % SAMPLE_EVERY === 0);
  const usual = dot(centre, centre);
  const anyNeed = centreOf(examples.filter((_, at) => EXAMPLES[at]?.subject === "need"));
  const products = (await openNearestIndex(db, store.encoder, centre.length)) ?? createSketches(centre);
  const centred = keeping(store, 5000, (vector) => direction(vector, centre));
  const recent = keeping(store, 2000, (vector) => vector);
  const remedyKeys = new Map(REMEDIES.map((remedy, at) => [remedy, exampleKeys[EXAMPLES.length + at]]));
  const made = new Set<number>();

  const updateKnowledge = async (
    wanted: Set<number>,
    isStale: () => Promise<boolean>,
    makes: boolean,
  ): Promise<boolean> => {
    let isWhole = true;
    for await (const page of knowledgePages(db, 20)) {
      const texts = new Map(page.flatMap(glossesOf).map((text) => [keyOfText(text), text]));
      for (const key of texts.keys()) wanted.add(key);
      const found = await store.get([...texts.keys()].filter((key) => !made.has(key)));
      const lacking = [...texts].flatMap(([key, text]) => (made.has(key) || found.has(key) ? [] : text));
      if (lacking.length > 0 && !makes) {
        isWhole = false;
        continue;
      }
      if (!(await make(lacking, isStale))) return false;
      for (const key of texts.keys()) made.add(key);
      await setImmediate();
    }
    return isWhole;
  };

  /** Takes up the stored vectors of these products, and gives the keys that have none. */
  const takeUp = async (keys: number[]): Promise<number[]> => {
    const found = await store.get(keys);
    await products.add(new Map([...found].sort(([a], [b]) => a - b)));
    return keys.filter((key) => !found.has(key));
  };

  return {
    async update(isStale, makes) {
      const wanted = new Set(exampleKeys);
      const hasKnowledge = await updateKnowledge(wanted, isStale, makes);
      if (makes && !hasKnowledge) return undefined;
      const lacking: number[] = [];
      for await (const page of glossKeyPages(db)) {
        for (const key of page) wanted.add(key);
        const unread = page.filter((key) => !products.has(key));
        for (let at = 0; at < unread.length; at += READ_AT_ONCE) {
          lacking.push(...(await takeUp(unread.slice(at, at + READ_AT_ONCE))));
          await setImmediate();
        }
        await setImmediate();
      }
      await products.keepOnly(wanted);
      for (const key of made) if (!wanted.has(key)) made.delete(key);
      if (!makes && (!hasKnowledge || lacking.length > 0)) return undefined;
      for (let at = 0; at < lacking.length; at += batch) {
        const keys = lacking.slice(at, at + batch);
        const ids = [...(await idsWithGlosses(db, keys, 1)).values()].flat();
        await make((await findProductsByIds(db, ids)).map(glossOf), () => {});
        await takeUp(keys);
        onProgress({ of: "products", done: at + keys.length, total: lacking.length });
        if (await isStale()) return undefined;
      }
      return wanted;
    },
    senseOf(text, encoded) {
      const vector = direction(encoded);
      const own = direction(vector, centre);
      const standing = standardizer(sample.map((example) => dot(own, example)));
      const near: Nearness = {
        async to(keys) {
          return new Map(Array.from(await centred(keys), ([key, other]) => [key, standing(dot(own, other))]));
        },
        async products(count, remedies) {
          // Some products lie near every need. Taking off what needs have in common keeps them from always winning.
          const told = vector.slice();
          addTo(told, anyNeed, -1);
          const wanted = told.slice();
          const shares = new Map(
            Array.from(remedies, ([remedy, share]) => [remedyKeys.get(remedy) as number, share]),
          );
          for (const [key, cure] of await recent([...shares.keys()])) {
            addTo(wanted, cure, shares.get(key) as number);
            addTo(wanted, anyRemedy, -(shares.get(key) as number));
          }
          const keys = await products.nearest(wanted, count);
          const found = await recent(keys);
          return keys.flatMap((key) => {
            const one = found.get(key);
            return one
              ? { key, likeness: dot(wanted, one) / (1 - usual), own: dot(told, one) / (1 - usual) }
              : [];
          });
        },
      };
      return { gist: gistOf(text, own), near };
    },
  };
}
