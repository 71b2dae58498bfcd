import { glossOf, keyOfText } from "@/db/shop/search/gloss";
import { openVectors } from "@/db/shop/vectors";
import type { Runtime } from "@/lib/server/runtime/runtime";
import { EXAMPLES } from "@/lib/shop/meaning/gist";
import { grownProduct, type readProducts } from "./data";

/** For timing only: they are the product's own examples. */
export const NEEDS = EXAMPLES.flatMap(({ subject, text }) => (subject === "need" ? text : [])).slice(0, 125);

async function catchUp({ meaning }: Runtime, what: string) {
  const started = performance.now();
  await meaning.catchUp();
  const status = meaning.status();
  if (status.stage !== "ready") throw new Error(JSON.stringify(status));
  console.log(`  ${what} in ${((performance.now() - started) / 1000).toFixed(1)} s`);
}

export async function encodeReal(runtime: Runtime) {
  await runtime.encoders.start();
  await catchUp(runtime, "Encoded");
}

/** Encoding the grown titles would take over an hour and time nothing new, so each gets a blend of two real vectors. */
export async function standInForGrown(runtime: Runtime, real: ReturnType<typeof readProducts>, size: number) {
  const store = openVectors(runtime.db, runtime.encoders.state().encoder.id);
  const keyOf = (n: number) => keyOfText(glossOf(grownProduct(real, n)));
  const stored = await store.get(real.map((_, n) => keyOf(n)));
  const vectors = real.map((_, n) => stored.get(keyOf(n)));
  const blends = new Map<number, Float32Array>();
  for (let n = real.length; n < size; n++) {
    const [own, other] = [
      vectors[n % real.length],
      vectors[(n * 31 + Math.floor(n / real.length)) % real.length],
    ];
    if (!stored.has(keyOf(n)))
      blends.set(
        keyOf(n),
        own.map((value, at) => value + other[at] / 3),
      );
    if (blends.size < 2000 && n < size - 1) continue;
    await store.put(blends);
    blends.clear();
  }

  await catchUp(runtime, "Stored vectors read");
}
