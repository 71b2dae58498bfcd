import type { Segmenter } from "@/db/database";
import { listPolicies } from "@/db/policies";
import { phrasesOf } from "@/db/search/terms";
import { normalize } from "../language/normalize";
import { withoutFunctionWords } from "../language/words";
import { inShopWords } from "../search/shop-words";
import { vocabularyOf } from "../search/vocabulary";
import type { Policy, Shop } from "../types";
import { TOPICS } from "./topics";

const USUAL_LIMIT = 2;
const LONGEST_QUESTION = 200;
const IN_ANSWER = 0.3;
const TOPIC_WORTH = 2;
const NEAR_BEST = 0.65;

/** A text's topics, and its pairs of characters and Latin words outside the function words. */
function termsIn(segmenter: Segmenter, text: string): Set<string> {
  const plain = withoutFunctionWords(segmenter, text);
  const pairs = phrasesOf(plain).flatMap((phrase) =>
    [...phrase].slice(1).map((_, at) => phrase.slice(at, at + 2)),
  );
  const words = [...pairs, ...(plain.match(/[a-z]{3,}/g) ?? [])];
  return new Set([...TOPICS.flatMap((topic, at) => (topic.test(text) ? `#${at}` : [])), ...words]);
}

const isTopic = (term: string): boolean => term.startsWith("#");

function policyIndex({ db }: Shop) {
  return db.cached("policy-index", async () =>
    (await listPolicies(db)).map((policy) => ({
      policy,
      heading: termsIn(db.segmenter, normalize(policy.question)),
      body: termsIn(db.segmenter, normalize(policy.answer)),
    })),
  );
}

/** The policies that answer a question, best first. Empty when none is really about it. */
export async function searchPolicies(shop: Shop, question: string, limit = USUAL_LIMIT): Promise<Policy[]> {
  const entries = await policyIndex(shop);
  const typed = normalize(question).slice(0, LONGEST_QUESTION);
  const asked = [...termsIn(shop.db.segmenter, `${typed}\n${await inShopWords(shop, typed)}`)];
  const words = asked.filter((term) => !isTopic(term));
  // A product's name in passing is not enough: asking for a thing is not asking about a rule on it.
  const { mentioning } = await vocabularyOf(shop);
  const isHeld = (word: string): boolean =>
    entries.some(({ heading, body }) => heading.has(word) || body.has(word));
  const goods = new Set(words.filter((word) => isHeld(word) && mentioning(word)[0]));
  const worth = new Map(
    asked.map((term) => {
      const holders = entries.filter(({ heading, body }) => heading.has(term) || body.has(term)).length;
      return [term, Math.log(2 + entries.length / (holders + 1)) * (isTopic(term) ? TOPIC_WORTH : 1)];
    }),
  );
  const scored = entries
    .flatMap(({ policy, heading, body }) => {
      const shared = asked.filter((term) => heading.has(term) || body.has(term));
      const sharedWords = shared.filter((term) => !isTopic(term));
      const inHeading = sharedWords.filter((word) => heading.has(word)).length;
      const headingWords = [...heading].filter((term) => !isTopic(term)).length;
      const about =
        shared.some(isTopic) ||
        inHeading * 2 > headingWords ||
        (sharedWords.some((word) => !goods.has(word)) &&
          (inHeading * 4 >= words.length || sharedWords.length * 4 >= words.length));
      const score = shared.reduce(
        (sum, term) => sum + (worth.get(term) ?? 0) * (heading.has(term) ? 1 : IN_ANSWER),
        0,
      );
      return about ? [{ policy, score: score / (1 + heading.size / 50) }] : [];
    })
    .sort((a, b) => b.score - a.score);
  const bar = (scored[0]?.score ?? 0) * NEAR_BEST;
  return scored
    .filter(({ score }) => score >= bar)
    .slice(0, limit)
    .map(({ policy }) => policy);
}
