// Learns to sort texts from examples: by their grams, and by their vectors where there are any. It is a ridge
// regression, so a score reads like a probability whatever the encoder.
import { setImmediate } from "node:timers/promises";
import { normalize } from "@/db/shop/search/normalize";
import { asksAnything } from "../language/words";
import { LONGEST } from "./grams";

/** `label` counts from 0. Examples come label by label. */
type Example = { text: string; label: number };
type GramReader = (text: string) => Map<string, number>;
type Features = { places: ArrayLike<number>; values: ArrayLike<number> };

/** Gives a score for each label. `vector` is given exactly if the examples' were. */
export type Classifier = (text: string, vector?: Float32Array) => Float64Array;

const MEANING_SHARE = 0.4;
const RIDGE = 0.4;
const SLICE = 200;
const PASSES = 5;
/** The weight of whether a text asks or tells. */
const MOOD = 0.3;

/** Gives the function from a text to its features. What few labels use weighs the most. */
async function featureReader(
  examples: Example[],
  count: number,
  gramsOf: GramReader,
): Promise<{
  size: number;
  read(text: string, vector?: Float32Array): Features;
}> {
  const known = new Map<string, number>();
  const [labels, last]: [number[], number[]] = [[], []];
  for (const [at, { text, label }] of examples.entries()) {
    if (at % SLICE === 0) await setImmediate();
    for (const gram of gramsOf(text).keys()) {
      const place = known.get(gram) ?? known.size;
      known.set(gram, place);
      if (last[place] !== label) labels[place] = (labels[place] ?? 0) + 1;
      last[place] = label;
    }
  }
  return {
    size: known.size + 2,
    read(text, vector) {
      const [places, values]: [number[], number[]] = [[], []];
      let squares = 0;
      for (const [gram, weight] of gramsOf(text)) {
        const place = known.get(gram);
        const value = place === undefined ? 1 : weight * Math.log(1 + count / (labels[place] as number));
        squares += value ** 2;
        if (place === undefined) continue;
        places.push(place);
        values.push(value);
      }
      const scale = Math.sqrt((vector ? 1 - MEANING_SHARE : 1) / (squares || 1));
      const features = { places, values: values.map((value) => value * scale) };
      features.places.push(known.size + Number(asksAnything(normalize(text.slice(0, LONGEST)))));
      features.values.push(MOOD);
      vector?.forEach((value, at) => {
        features.places.push(known.size + 2 + at);
        features.values.push(value * Math.sqrt(MEANING_SHARE));
      });
      return { places: Uint32Array.from(features.places), values: Float32Array.from(features.values) };
    },
  };
}

/** Learns in slices, so that the process goes on answering. `vectors` are the examples', in order. */
export async function learnClassifier(
  examples: Example[],
  gramsOf: GramReader,
  vectors?: Float32Array[],
): Promise<Classifier> {
  const count = (examples.at(-1)?.label ?? 0) + 1;
  const { size, read } = await featureReader(examples, count, gramsOf);
  const weights = new Float32Array((size + (vectors?.[0]?.length ?? 0)) * count);
  const scoresOf = ({ places, values }: Features, scores = new Float64Array(count)): Float64Array => {
    scores.fill(0);
    for (let at = 0; at < places.length; at++) {
      const start = (places[at] as number) * count;
      const value = values[at] as number;
      for (let label = 0; label < count; label++)
        (scores[label] as number) += value * (weights[start + label] as number);
    }
    return scores;
  };
  const rows = examples.map(({ text, label }, at) => ({ text, label, at }));
  const allDuals = new Float64Array(rows.length * count);
  // Dual coordinate descent. It needs the labels mixed, and this order is the same on every start.
  rows.sort((a, b) => ((a.at * 0.618) % 1) - ((b.at * 0.618) % 1));
  const features: Features[] = [];
  const changes = new Float64Array(count);
  for (let step = 0; step < PASSES * rows.length; step++) {
    if (step % SLICE === 0) await setImmediate();
    const { text, label: right, at: place } = rows[step % rows.length] as (typeof rows)[number];
    const duals = allDuals.subarray(place * count);
    features[place] ??= read(text, vectors?.[place]);
    const { places, values } = features[place];
    scoresOf(features[place], changes);
    for (let label = 0; label < count; label++) {
      const error = Number(label === right) - (changes[label] as number) - RIDGE * (duals[label] as number);
      changes[label] = error / (1 + MOOD ** 2 + RIDGE);
      (duals[label] as number) += changes[label] as number;
    }
    for (let at = 0; at < places.length; at++) {
      const start = (places[at] as number) * count;
      const value = values[at] as number;
      for (let label = 0; label < count; label++)
        (weights[start + label] as number) += value * (changes[label] as number);
    }
  }
  features.length = 0;
  return (text, vector) => scoresOf(read(text, vector));
}
