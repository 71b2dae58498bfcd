import type { ModelProfile, ModelRequest } from "@/lib/models/types";
import { clip } from "@/lib/protocol/text";
import { type Material, writeRequest } from "./write-request";

/** Each way to shorten, least harmful first. `share` runs from 1, which keeps all, to 0. */
const CUTS: ((material: Material, share: number) => Partial<Material>)[] = [
  ({ history }, share) => ({
    history: history.map((message, index) =>
      index < history.length * (1 - share) ? { ...message, steps: null } : message,
    ),
  }),
  ({ history }, share) => ({ history: history.slice(Math.ceil(history.length * (1 - share))) }),
  ({ summary, memory }, share) => ({
    summary: summary && share > 0 ? clip(summary, summary.length * share) : null,
    memory: share > 0 ? clip(memory, memory.length * share) : "",
  }),
  ({ question, lookups, steps }, share) => {
    // One cap for all, so that the longest text loses the most.
    const cap =
      60 +
      share *
        Math.max(
          question.length,
          ...[...lookups, ...steps.flatMap(({ calls }) => calls.map(({ output }) => output))].map(
            ({ length }) => length,
          ),
        );
    return {
      question: clip(question, cap),
      lookups: lookups.map((lookup) => clip(lookup, cap)),
      steps: steps.map(({ calls }) => ({
        calls: calls.map((call) => ({ ...call, output: clip(call.output, cap) })),
      })),
    };
  },
  ({ steps }, share) => ({ steps: steps.slice(Math.ceil(steps.length * (1 - share))) }),
  ({ photos }) => ({ photos: photos?.slice(-1) }),
  () => ({ tools: [] }),
];

const BISECTIONS = 7;

/** The fullest request within `limit` tokens. A step goes whole or not at all, so calls keep their results. */
export function shortenRequest(
  whole: Material,
  model: Pick<ModelProfile, "estimate">,
  limit: number,
): ModelRequest {
  const fits = (material: Material): boolean => model.estimate(writeRequest(material)) <= limit;
  let material = whole;
  for (const cut of CUTS) {
    if (fits(material)) break;
    const before = material;
    material = { ...before, ...cut(before, 0) };
    if (!fits(material)) continue;
    let [low, high] = [0, 1];
    for (let round = 0; round < BISECTIONS; round++) {
      const share = (low + high) / 2;
      const candidate = { ...before, ...cut(before, share) };
      if (fits(candidate)) [material, low] = [candidate, share];
      else high = share;
    }
  }
  return writeRequest(material);
}
