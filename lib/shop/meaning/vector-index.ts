// One encoder's view of the shop: it makes the vectors that are missing, and compares a text with them.
import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Database } from "@/db/connection/database";
import { knowledgePages } from "@/db/shop/knowledge";
import { findProductsByIds } from "@/db/shop/product-lookups";
import { glossKeyPages, glossOf, idsWithGloss, keyOfText } from "@/db/shop/search/gloss";
import type { VectorStore } from "@/db/shop/vectors";
import { glossesOf } from "../knowledge/passages";
import { EXAMPLES, learnGists } from "./gist";
import type { Sense } from "./sense";
import { createSketches } from "./sketches";
import { centreOf, direction, dot, standardizer } from "./vectors";

export type Progress = { of: "examples" | "products"; done: number; total: number };

export interface Encoding {
  batch: number;
  encode(texts: string[]): Promise<Float32Array[]>;
  onProgress(progress: Progress): void;
}

export interface VectorIndex {
  /** Goes through the shop's texts until `isStale` says to stop. Gives the keys in use if it got to the end. */
  update(isStale: () => Promise<boolean>): Promise<Set<number> | undefined>;
  senseOf(text: string, vector: Float32Array): Sense;
}

/** Every so many examples are a sample of what shoppers say, to measure likeness against. */
const SAMPLE_EVERY = 5;

export async function buildVectorIndex(
  db: Database,
  store: VectorStore,
  encoding: Encoding,
): Promise<VectorIndex> {
  const { batch, encode, onProgress } = encoding;
  const make = async (texts: string[], after: (done: number) => unknown): Promise<boolean> => {
    for (let at = 0; at < texts.length; at += batch) {
      const some = texts.slice(at, at + batch);
      const vectors = await encode(some);
      store.put(new Map(some.map((text, place) => [keyOfText(text), vectors[place] as Float32Array])));
      if ((await after(at + some.length)) === true) return false;
    }
    return true;
  };
  const exampleKeys = EXAMPLES.map(({ text }) => keyOfText(text));
  const unmade = EXAMPLES.flatMap(({ text }, at) => (store.get(exampleKeys[at] as number) ? [] : text));
  await make(unmade, (done) => onProgress({ of: "examples", done, total: unmade.length }));
  const examples = exampleKeys.map((key) => store.get(key) as Float32Array);
  const centre = centreOf(examples);
  const directions = examples.map((vector) => direction(vector, centre));
  const gistOf = await learnGists(directions);
  const sample = directions.filter((_, at) => at % SAMPLE_EVERY === 0);
  const usual = dot(centre, centre);
  const anyNeed = centreOf(examples.filter((_, at) => EXAMPLES[at]?.subject === "need"));
  const sketches = createSketches(centre);
  const centred = new LRUCache<number, Float32Array>({ max: 5000 });
  const made = new Set<number>();

  const updateKnowledge = async (wanted: Set<number>, isStale: () => Promise<boolean>): Promise<boolean> => {
    for await (const page of knowledgePages(db, 20)) {
      const texts = new Map(page.flatMap(glossesOf).map((text) => [keyOfText(text), text]));
      for (const key of texts.keys()) wanted.add(key);
      const lacking = [...texts].flatMap(([key, text]) => (made.has(key) || store.get(key) ? [] : text));
      if (!(await make(lacking, isStale))) return false;
      for (const key of texts.keys()) made.add(key);
      await setImmediate();
    }
    return true;
  };

  return {
    async update(isStale) {
      const wanted = new Set(exampleKeys);
      if (!(await updateKnowledge(wanted, isStale))) return undefined;
      const lacking: number[] = [];
      const sketch = (key: number): boolean => {
        const vector = store.get(key);
        if (vector) sketches.add(key, vector);
        return !!vector;
      };
      for await (const page of glossKeyPages(db)) {
        for (const [at, key] of page.entries()) {
          wanted.add(key);
          if (!sketches.has(key) && !sketch(key)) lacking.push(key);
          if (at % 500 === 0) await setImmediate();
        }
      }
      sketches.keepOnly(wanted);
      for (const key of made) if (!wanted.has(key)) made.delete(key);
      for (let at = 0; at < lacking.length; at += batch) {
        const keys = lacking.slice(at, at + batch);
        const ids = await Promise.all(keys.map((key) => idsWithGloss(db, key, 1)));
        await make((await findProductsByIds(db, ids.flat())).map(glossOf), () => {});
        keys.forEach(sketch);
        onProgress({ of: "products", done: at + keys.length, total: lacking.length });
        if (await isStale()) return undefined;
      }
      return wanted;
    },

    senseOf(text, encoded) {
      const vector = direction(encoded);
      const own = direction(vector, centre);
      const standing = standardizer(sample.map((example) => dot(own, example)));
      const to = (key: number): number => {
        const stored = centred.has(key) ? undefined : store.get(key);
        if (stored) centred.set(key, direction(stored, centre));
        const other = centred.get(key);
        return other ? standing(dot(own, other)) : 0;
      };
      const products = (count: number) => {
        // Some products lie near every need. Taking off half of what needs have in common keeps them from always winning.
        const wanted = vector.map((value, at) => value - (anyNeed[at] as number) / 2);
        return sketches.nearest(wanted, count).flatMap((key) => {
          const stored = store.get(key);
          return stored ? { key, likeness: (dot(wanted, stored) - usual / 2) / (1 - usual) } : [];
        });
      };
      return { gist: gistOf(text, own), near: { to, products } };
    },
  };
}
