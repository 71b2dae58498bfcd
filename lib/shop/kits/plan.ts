import { inFittingOrder } from "./chains";
import { type Mounts, mountsAfter } from "./mounts";
import { isBase, isPlainAdapter, type Part } from "./parts";
import type { KitWishes } from "./wishes";

/** One thing to try to add to a kit: a part for a wish, or one of a kind that serves the purpose. */
export type Step = ({ wish: number } | { kind: string }) & {
  choices: Part[];
  /** Each is a set of carriers among which the cheapest chain is taken. */
  carriers: Part[][];
};

export interface Plan {
  steps: Step[];
  /** The mounts of the shopper's own parts. */
  free: Mounts;
  /** For each wish, how aptly each of its choices answers it, from 1 up. */
  aptness: Map<Part, number>[];
  /** The parts for sale that serve the purpose, those of the most central kind first. */
  wanted: Set<Part>;
  /** Of each wanted kind that can be attached, the most central first. */
  centrality: Map<string, number>;
}

const MOST_CHOICES = 12;

export function planKit({ forSale, included, own, ownKinds }: KitWishes, serving: Map<Part, number>): Plan {
  const free = own.reduce<Mounts>((sum, { provides }) => mountsAfter(sum, undefined, provides), new Map());
  const aptness = included.map(
    ({ choices, filed }) =>
      new Map(choices.map((part) => [part, 1 + (filed.has(part) ? 2 : 0) + (serving.has(part) ? 1 : 0)])),
  );
  /** Of parts that connect and answer alike, only the cheapest can be in a best kit. They arrive cheapest first. */
  const distinct = (parts: Part[], each: (part: Part) => number = () => 1): Part[] => {
    const seen = new Map<string, number>();
    return parts.filter((part) => {
      const { kind, provides, requires, verdict } = part;
      const answers = aptness.map((wish) => wish.get(part));
      const key = [kind, [...provides], requires, verdict === "conditional", serving.has(part), answers].join(
        "|",
      );
      const count = (seen.get(key) ?? 0) + 1;
      seen.set(key, count);
      return count <= each(part);
    });
  };
  // A kit lists a SKU once, so a second adapter of one sort has to be another product.
  const carriers = distinct(
    forSale.filter((part) => part.provides.size > 0 && (!ownKinds.has(part.kind) || isPlainAdapter(part))),
    (part) => (isBase(part) ? 1 : 2),
  );

  const wanted = forSale.filter((part) => serving.has(part) && !ownKinds.has(part.kind));
  const wantedKinds = new Set(wanted.map(({ kind }) => kind));
  const bridges = carriers.filter(({ kind }) => !wantedKinds.has(kind));
  const named = included.flatMap(({ choices }) => choices);
  const order = inFittingOrder([...new Set([...named, ...wanted, ...(named[0] ? carriers : bridges)])], free);

  // Wishes come first, so the purpose has not yet chosen their base, and each base is tried.
  const mounted = carriers.filter((part) => !isBase(part));
  const bases = carriers.filter(isBase).slice(0, MOST_CHOICES);
  const onEachBase = [carriers, ...bases.map((base) => [base, ...mounted])];
  const wishSteps = aptness
    .map((apt, wish) => {
      const choices = order.filter((part) => apt.has(part)).sort((a, b) => a.priceCents - b.priceCents);
      const best = distinct(choices).sort((a, b) => (apt.get(b) ?? 0) - (apt.get(a) ?? 0));
      const at = order.findIndex((part) => apt.has(part));
      return { wish, at, choices: best.slice(0, MOST_CHOICES), carriers: onEachBase };
    })
    .sort((a, b) => a.at - b.at);

  const weights = new Map<string, number>();
  for (const part of order.filter((part) => wanted.includes(part)))
    weights.set(part.kind, (weights.get(part.kind) ?? 0) + (serving.get(part) ?? 0));
  const kindSteps = [...weights.keys()].map((kind) => ({
    kind,
    choices: distinct(wanted.filter((part) => part.kind === kind)).slice(0, MOST_CHOICES),
    carriers: [bridges],
  }));
  return {
    steps: [...wishSteps, ...kindSteps],
    free,
    aptness,
    wanted: new Set(wanted.toSorted((a, b) => (weights.get(b.kind) ?? 0) - (weights.get(a.kind) ?? 0))),
    centrality: new Map([...weights].sort(([, a], [, b]) => b - a)),
  };
}
