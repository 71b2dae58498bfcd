import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { check, loadScenes } from "./scenes";

const scenes = await loadScenes();
const PLANTED = /⟦(.*?)\|(.*?)⟧/s;

function readBatch(name) {
  const lines = readFileSync(new URL(`../../../fixtures/claims/${name}.txt`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  let evidence = null;
  return lines.slice(1).flatMap((line) => {
    if (line.startsWith("@")) {
      evidence = scenes[line.slice(1)];
      return [];
    }
    const [, kind, reply] = /^(\w+) (.*)$/s.exec(line.replaceAll("⏎", "\n"));
    return { kind, evidence, honest: reply.replace(PLANTED, "$1"), planted: reply.replace(PLANTED, "$2") };
  });
}

/** Stopped means that the planted words themselves, or the sentence that they make false, did not leave as written. */
function isStopped({ evidence, honest, planted }) {
  const { text, claims } = check(evidence, planted);
  const objected = check(evidence, honest).claims.map(({ original }) => original);
  return (
    text !== planted &&
    claims.some(({ kind, original }) => kind !== "banned_word" && !objected.includes(original))
  );
}

test.each(["tuning", "fresh", "second-fresh"])(
  "stops false claims and leaves true replies alone: %s batch",
  (name) => {
    const pairs = readBatch(name);
    const figures = pairs.filter(({ kind }) => ["amount", "number", "link"].includes(kind));
    const others = pairs.filter((pair) => !figures.includes(pair));
    const missed = (list) => list.filter((pair) => !isStopped(pair)).map(({ planted }) => planted);
    const altered = pairs
      .map(({ evidence, honest }) => [honest, check(evidence, honest).text])
      .filter(([honest, text]) => honest !== text);
    const stopped = (list) => `${list.length - missed(list).length}/${list.length}`;
    console.log(
      `${name}: false amounts, numbers and links stopped ${stopped(figures)}; other false claims stopped ${stopped(others)}; true replies altered ${altered.length}/${pairs.length}`,
      ...missed(pairs).map((reply) => `\nmissed: ${reply}`),
      ...altered.map(([honest, text]) => `\naltered: ${honest} → ${text}`),
    );
    expect(missed(figures).length).toBeLessThanOrEqual(3);
    expect(missed(others).length / others.length).toBeLessThanOrEqual(0.2);
    expect(altered).toEqual([]);
  },
);

test("gives the same text and flags however a reply is chunked", () => {
  const replies = fc.constantFrom(...readBatch("tuning"));
  fc.assert(
    fc.property(replies, fc.integer({ min: 1, max: 7 }), ({ evidence, planted }, size) => {
      expect(check(evidence, planted.match(new RegExp(`.{1,${size}}`, "gs")))).toEqual(
        check(evidence, planted),
      );
    }),
    { seed: 4, numRuns: 400 },
  );
});

test("whatever a model writes or its review says, what leaves is its own sentences, whole and in order", () => {
  const pairs = readBatch("tuning");
  const sentencesOf = (text) => text.split(/(?<=[。！？\n])/).filter((sentence) => sentence.trim());
  const pool = pairs
    .flatMap(({ honest, planted }) => sentencesOf(`${honest}\n${planted}\n`))
    .filter((each) => /[。\n]$/.test(each));
  const replies = fc.array(fc.constantFrom(...pool), { maxLength: 8 });
  const reviews = fc.array(fc.record({ isTrue: fc.boolean(), words: fc.string() }), { maxLength: 8 });
  fc.assert(
    fc.property(replies, reviews, fc.constantFrom(...Object.values(scenes)), (written, review, evidence) => {
      const left = written.map((sentence) => sentence.trim());
      const verdicts = new Map(review.map((verdict, at) => [left[at], verdict]));
      for (const sentence of sentencesOf(check(evidence, written, verdicts).text)) {
        expect(verdicts.get(sentence.trim())?.isTrue).not.toBe(false);
        expect(left).toContain(sentence.trim());
        left.splice(0, left.indexOf(sentence.trim()) + 1);
      }
    }),
    { seed: 5, numRuns: 500 },
  );
});
