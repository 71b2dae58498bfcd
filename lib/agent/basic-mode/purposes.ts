// Tells what a clause is for by its likeness to example sentences. In them ◇ stands for goods and their conditions,
// ¥ for a bare sum, ▣ for a device and # for an order's number.

import type { Segmenter } from "@/db/connection/database";
import { listRequestKinds } from "@/db/shop/request-kinds";
import { normalize } from "@/db/shop/search/normalize";
import { isBuiltIn } from "@/lib/shop/requests/kinds";
import type { Shop } from "@/lib/shop/shop";
import examples from "./examples.json" with { type: "json" };

/** One of examples.json's, or the name of a kind of request that the owner has defined. */
export type Purpose = keyof typeof examples | (string & {});

export type PurposeReader = (shape: string) => Likeness[];

export interface Likeness {
  purpose: Purpose;
  /** The cosine with the purpose's closest examples, from 0 to 1. */
  score: number;
  /** For a request: the clause has what most of its examples have, as 修 for a repair, and does not deny it. */
  keyed?: boolean;
}

const SECOND_EXAMPLE = 0.2;
const MOST_LEAN = 0.5;
/** A gram is a request's key when this share of its examples have it, and it is no other's. */
const KEY_SHARE = 0.55;
const WITHOUT_KEY = 0.6;

/** Characters, pairs of them and Latin words. A question's particles count as one. */
function gramsOf(sentence: string): Set<string> {
  const plain = sentence.replace(/(?<![什怎那这多])[么嘛]|[不没]\??$/g, "吗").replace(/[啊呀哈哦啦亲]/g, "");
  const units = plain.match(/[a-z]+|[\p{L}◇¥▣#]/gu) ?? [];
  return new Set([...units, ...units.slice(1).map((unit, at) => units[at] + unit)]);
}

/** Gives a function that gives every purpose, likeliest first. */
function learn(taught: [Purpose, string[]][], segmenter: Segmenter): PurposeReader {
  const all = taught.flatMap(([purpose, sentences]) =>
    sentences.map((sentence) => ({ purpose, grams: gramsOf(sentence) })),
  );
  const purposesWith = new Map<string, Set<Purpose>>();
  const isOwn = (purpose: Purpose): boolean => !Object.hasOwn(examples, purpose);
  for (const { purpose, grams } of all)
    for (const gram of grams) {
      const users = purposesWith.get(gram) ?? new Set<Purpose>();
      // An owner's examples must not change how everything else is read.
      if (!isOwn(purpose) || [...users].every(isOwn)) purposesWith.set(gram, users.add(purpose));
    }

  /** What few purposes use says the most; what none uses says little either way. */
  const weightOf = (gram: string): number => Math.log(1 + 20 / (purposesWith.get(gram)?.size ?? 12)) ** 2;
  const lengthOf = (grams: Set<string>): number =>
    Math.sqrt([...grams].reduce((sum, gram) => sum + weightOf(gram), 0));
  /** A long example found whole inside a longer clause still counts; a short one must be most of the clause. */
  const leanOf = ({ size }: Set<string>): number => Math.min(MOST_LEAN, Math.max(0, size - 3) * 0.1);
  const lengths = all.map(({ grams }) => lengthOf(grams));
  const holders = new Map<string, number[]>([...purposesWith.keys()].map((gram) => [gram, []]));
  for (const [at, { grams }] of all.entries()) for (const gram of grams) holders.get(gram)?.push(at);

  const shared = taught
    .filter(([purpose]) => isRequest(purpose))
    .flatMap(([purpose]) => {
      const own = all.filter((example) => example.purpose === purpose);
      const common = [...new Set(own.flatMap(({ grams }) => [...grams]))].filter(
        (gram) => own.filter(({ grams }) => grams.has(gram)).length >= own.length * KEY_SHARE,
      );
      return common.flatMap((gram) => (/^[我要了◇帮申请一下个的]+$/.test(gram) ? [] : { purpose, gram }));
    });
  const keys = shared.filter(
    ({ purpose, gram }) => !shared.some((other) => other.gram === gram && other.purpose !== purpose),
  );

  return (shape) => {
    const affirmed = shape.replace(/[不别](?:用|想|要|需要)?./g, "");
    // The key must be a word, or in a word of the examples: 维修 is a repair, and 修改 is not.
    const words = keys.some(({ gram }) => affirmed.includes(gram))
      ? segmenter.tag(affirmed).map(({ word }) => word)
      : [];
    const keyed = keys.flatMap(({ purpose, gram }) =>
      words.some(
        (word) =>
          word.includes(gram) &&
          taught.some(
            ([own, some]) =>
              own === purpose && some.join().includes(word.replace(/^[来要想给先]|[掉了下好]$/g, "")),
          ),
      )
        ? purpose
        : [],
    );
    const said = gramsOf(shape);
    const overlaps = new Float64Array(all.length);
    for (const gram of said) {
      const weight = weightOf(gram);
      for (const at of holders.get(gram) ?? []) (overlaps[at] as number) += weight;
    }
    const length = lengthOf(said) || 1;
    const cosines = new Map<Purpose, number[]>(taught.map(([purpose]) => [purpose, []]));
    all.forEach(({ purpose, grams }, at) => {
      const shared = overlaps[at];
      const own = lengths[at] || 1;
      if (shared)
        cosines.get(purpose)?.push((shared / length / own) * Math.max(1, length / own) ** leanOf(grams));
    });
    return [...cosines]
      .map(([purpose, some]) => {
        const [best = 0, second = 0] = some.sort((a, b) => b - a);
        const lacksKey =
          isOwn(purpose) && !keyed.includes(purpose) && keys.some((key) => key.purpose === purpose);
        const score = (best * (1 - SECOND_EXAMPLE) + second * SECOND_EXAMPLE) * (lacksKey ? WITHOUT_KEY : 1);
        return { purpose, score, keyed: keyed.includes(purpose) };
      })
      .sort((a, b) => b.score - a.score);
  };
}

export function purposeReader({ db }: Shop): Promise<PurposeReader> {
  return db.learned("purposes", async () =>
    learn(
      [
        ...Object.entries(examples).map(([purpose, sentences]): [Purpose, string[]] => [
          purpose,
          sentences.split("|"),
        ]),
        ...(await listRequestKinds(db)).map(({ name, examples: own }): [Purpose, string[]] => [
          name,
          [name, `我要${name}`, `帮我${name}`, ...own].map(normalize),
        ]),
      ],
      db.segmenter,
    ),
  );
}

/** Whether it is a kind of request, built in or the owner's. */
export const isRequest = (purpose: Purpose): boolean =>
  isBuiltIn(purpose) || !Object.hasOwn(examples, purpose);
