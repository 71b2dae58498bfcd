// Joins the encoder to the shop: keeps the vectors up to date, and reads shoppers' messages with them.

import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Database } from "@/db/connection/database";
import { storageFault } from "@/db/connection/faults";
import { explainStoreFault, openVectors, type VectorStore } from "@/db/shop/vectors";
import type { Encoder, EncoderState, Encoders } from "@/lib/models/encoding/types";
import { cutText } from "@/lib/protocol/text";
import type { Meaning, Sense } from "@/lib/shop/meaning/sense";
import { buildVectorIndex, type Progress, type VectorIndex } from "@/lib/shop/meaning/vector-index";
import { maskPersonalNumbers } from "@/lib/shop/privacy";

export type MeaningStatus =
  | Exclude<EncoderState, { stage: "ready" }>
  | ({ stage: "indexing"; name: string } & Progress)
  | { stage: "ready"; name: string };

export interface LiveMeaning extends Meaning {
  /** Makes the vectors that the shop's texts lack. With `tidy`, it then deletes those that no text has any more;
   * of several servers, only one makes and tidies, and the others take up what it has made. */
  catchUp(options?: { tidy?: boolean }): Promise<void>;
  status(): MeaningStatus;
  close(): void;
}

const LONGEST_TEXT = 200;
/** A long pass starts over after this when the data has changed, so that new knowledge need not wait for its end. */
const PASS_MS = 10_000;

async function tidyUp(store: VectorStore, wanted: Set<number>): Promise<void> {
  for (let keys = await store.keysAfter(-1); keys[0]; keys = await store.keysAfter(keys.at(-1) as number)) {
    const unused = keys.filter((key) => !wanted.has(key));
    if (unused[0]) await store.remove(unused);
    await setImmediate();
  }
  while (await store.removeOthers()) await setImmediate();
}

/** The vectors are kept in `keeper`, which for a temporary shop is the real one. */
export function createMeaning(db: Database, encoders: Encoders, keeper = db): LiveMeaning {
  let open: { encoder: Encoder; store: VectorStore; index?: VectorIndex; version?: object } | undefined;
  let progress: Progress | undefined;
  const vectors = new LRUCache<string, Float32Array>({ max: 200 });
  const version = (): Promise<object> => db.learned("meaning-version", async () => ({}));
  const current = (): Encoder | undefined => {
    const state = encoders.state();
    return state.stage === "ready" ? state.encoder : undefined;
  };
  const close = (): void => {
    open = undefined;
    vectors.clear();
  };

  const update = async (encoder: Encoder, tidy: boolean): Promise<void> => {
    open ??= { encoder, store: openVectors(keeper, encoder.id) };
    const held = open;
    held.index ??= await buildVectorIndex(db, held.store, {
      batch: encoder.batch,
      async encode(texts) {
        if (current() !== encoder) throw new Error("The encoder was replaced.");
        return encoder.encode(texts);
      },
      onProgress(made) {
        progress = made;
      },
    });
    const [seen, until] = [await version(), performance.now() + PASS_MS];
    if (seen === held.version) return;
    const makes = !tidy || (await db.peers.leads("vectors"));
    const wanted = await held.index.update(
      async () => performance.now() > until && seen !== (await version()),
      makes,
    );
    if (!wanted) return makes ? update(encoder, tidy) : sleep(PASS_MS / 2, undefined, { ref: false });
    if (tidy && makes) await tidyUp(held.store, wanted);
    held.version = seen;
  };

  return {
    async catchUp({ tidy = false } = {}) {
      const encoder = current();
      if (open?.encoder !== encoder) close();
      if (!encoder) return;
      await update(encoder, tidy).catch((error: NodeJS.ErrnoException) => {
        // The next pass tries again.
        if (storageFault(error) === "away") return;
        encoders.fail(encoder, explainStoreFault(error));
      });
      progress = undefined;
    },

    async read(message): Promise<Sense | undefined> {
      const { encoder, index } = open ?? {};
      if (!encoder || !index || encoder !== current()) return undefined;
      const text = maskPersonalNumbers(cutText(message, LONGEST_TEXT), []);
      try {
        const vector = vectors.get(text) ?? (await encoder.encodeNow(text));
        if (!vector || encoder !== current()) return undefined;
        vectors.set(text, vector);
        return index.senseOf(text, vector);
      } catch (error) {
        encoders.fail(encoder, error);
        return undefined;
      }
    },

    status() {
      const state = encoders.state();
      if (state.stage !== "ready") return state;
      const { name } = state;
      if (progress) return { stage: "indexing", name, ...progress };
      return open?.encoder === state.encoder && open.version
        ? { stage: "ready", name }
        : { stage: "loading", name };
    },
    close,
  };
}
