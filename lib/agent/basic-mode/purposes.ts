// Tells what a clause is for by its likeness to example sentences. In them ◇ stands for goods and their conditions,
// ¥ for a bare sum, ▣ for a device and # for an order's number.
import examples from "./examples.json" with { type: "json" };

export type Purpose = keyof typeof examples;

export interface Likeness {
  purpose: Purpose;
  /** The cosine with the purpose's closest examples, from 0 to 1. */
  score: number;
}

const SECOND_EXAMPLE = 0.2;
const MOST_LEAN = 0.5;

/** Characters, pairs of them and Latin words. A question's particles count as one. */
function gramsOf(sentence: string): Set<string> {
  const plain = sentence.replace(/(?<![什怎那这多])[么嘛]|[不没]\??$/g, "吗").replace(/[啊呀哈哦啦亲]/g, "");
  const units = plain.match(/[a-z]+|[\p{L}◇¥▣#]/gu) ?? [];
  return new Set([...units, ...units.slice(1).map((unit, at) => units[at] + unit)]);
}

const EXAMPLES = Object.entries(examples).flatMap(([purpose, sentences]) =>
  sentences.split("|").map((sentence) => ({ purpose: purpose as Purpose, grams: gramsOf(sentence) })),
);
const purposesWith = new Map<string, Set<Purpose>>();
for (const { purpose, grams } of EXAMPLES)
  for (const gram of grams)
    purposesWith.set(gram, (purposesWith.get(gram) ?? new Set<Purpose>()).add(purpose));

/** What few purposes use says the most; what none uses says little either way. */
const weightOf = (gram: string): number => Math.log(1 + 20 / (purposesWith.get(gram)?.size ?? 12)) ** 2;
const lengthOf = (grams: Set<string>): number =>
  Math.sqrt([...grams].reduce((sum, gram) => sum + weightOf(gram), 0));
/** A long example found whole inside a longer clause still counts; a short one must be most of the clause. */
const leanOf = ({ size }: Set<string>): number => Math.min(MOST_LEAN, Math.max(0, size - 3) * 0.1);
const LENGTHS = EXAMPLES.map(({ grams }) => lengthOf(grams));

/** Every purpose, likeliest first. */
export function purposesOf(shape: string): Likeness[] {
  const said = gramsOf(shape);
  const known = [...said]
    .filter((gram) => purposesWith.has(gram))
    .map((gram) => [gram, weightOf(gram)] as const);
  const length = lengthOf(said) || 1;
  const cosines = new Map<Purpose, number[]>();
  EXAMPLES.forEach(({ purpose, grams }, at) => {
    const shared = known.reduce((sum, [gram, weight]) => sum + (grams.has(gram) ? weight : 0), 0);
    const own = LENGTHS[at] || 1;
    if (!cosines.has(purpose)) cosines.set(purpose, []);
    cosines
      .get(purpose)
      ?.push(shared && (shared / length / own) * Math.max(1, length / own) ** leanOf(grams));
  });
  return [...cosines]
    .map(([purpose, all]) => {
      const [best = 0, second = 0] = all.sort((a, b) => b - a);
      return { purpose, score: best * (1 - SECOND_EXAMPLE) + second * SECOND_EXAMPLE };
    })
    .sort((a, b) => b.score - a.score);
}
