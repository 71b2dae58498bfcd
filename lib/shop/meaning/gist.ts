// What a whole message is about, learned from example sentences: from their characters, and with an encoder from
// their meaning too.
import { learnClassifier } from "./classifier";
import examples from "./examples.json" with { type: "json" };
import { gramsOf } from "./grams";

export type Subject = keyof typeof examples;

export interface Gist {
  subject: Subject;
  score: number;
  scoreOf(subject: Subject): number;
}

/** `vector` is a direction from the examples' centre, and is given exactly if the examples' were. */
export type GistReader = (text: string, vector?: Float32Array) => Gist;

const SUBJECTS = Object.keys(examples) as Subject[];
export const EXAMPLES = SUBJECTS.flatMap((subject, label) =>
  examples[subject].split("|").map((text) => ({ text, subject, label })),
);

/** A subject with many examples scores high for that alone, which this takes back in part. */
const BALANCE = SUBJECTS.map((subject) => (300 / examples[subject].split("|").length) ** 0.18).map((share) =>
  Math.min(1.3, share),
);

/** `vectors` are the examples', in order. */
export async function learnGists(vectors?: Float32Array[]): Promise<GistReader> {
  const classify = await learnClassifier(EXAMPLES, gramsOf, vectors);
  return (text, vector) => {
    const scores = classify(text, vector).map((score, label) => score * (BALANCE[label] as number));
    const score = Math.max(...scores);
    const scoreOf = (subject: Subject): number => scores[SUBJECTS.indexOf(subject)] as number;
    return { subject: SUBJECTS[scores.indexOf(score)] as Subject, score, scoreOf };
  };
}

let byWords: Promise<GistReader> | undefined;

export async function gistByWords(text: string): Promise<Gist> {
  byWords ??= learnGists();
  return (await byWords)(text);
}
