import type { Link } from "./chains";
import { type Mounts, mountsAfter } from "./mounts";
import type { Plan } from "./plan";

/** Besides adapters. Only the shopper's wishes and their carriers go beyond it. */
export const MOST_PARTS = 4;

export interface Assembly {
  /** In the order of fitting: each attaches to the device, an earlier one or the shopper's own part. */
  links: (Link & { role: "part" | "adapter" })[];
  free: Mounts;
  totalCents: number;
  /** The kind of each part that is no adapter. */
  kinds: string[];
  /** The wishes that it answers, by their place. */
  answered: number[];
  aptness: number;
  /** How many kinds serve the purpose. */
  served: number;
  centrality: number;
  conditions: number;
  /** How many parts are there only to carry another. */
  bridges: number;
}

export function emptyAssembly({ free }: Plan): Assembly {
  const scores = { aptness: 0, served: 0, centrality: 0, conditions: 0, bridges: 0 };
  return { links: [], free, totalCents: 0, kinds: [], answered: [], ...scores };
}

export function withLink(before: Assembly, { part, mount }: Link, plan: Plan): Assembly {
  const answers = plan.aptness.flatMap((apt, wish) =>
    apt.has(part) && !before.answered.includes(wish) ? [wish] : [],
  );
  const serves = plan.wanted.has(part) && !before.kinds.includes(part.kind);
  const isBridge = answers.length === 0 && !serves;
  const role = isBridge && mount !== undefined ? "adapter" : "part";
  return {
    links: [...before.links, { part, mount, role }],
    free: mountsAfter(before.free, mount, part.provides),
    totalCents: before.totalCents + part.priceCents,
    kinds: role === "part" ? [...before.kinds, part.kind] : before.kinds,
    answered: [...before.answered, ...answers],
    aptness: answers.reduce((sum, wish) => sum + (plan.aptness[wish]?.get(part) ?? 0), before.aptness),
    served: before.served + Number(serves),
    // In whole numbers, so that the order of adding cannot break a tie.
    centrality: before.centrality + (serves ? Math.round(60 * (plan.centrality.get(part.kind) ?? 0)) : 0),
    conditions: before.conditions + Number(part.verdict === "conditional"),
    bridges: before.bridges + Number(isBridge),
  };
}

const excess = ({ kinds }: Assembly): number => Math.max(0, kinds.length - MOST_PARTS);

/** Better first. */
export function compareAssemblies(a: Assembly, b: Assembly): number {
  return (
    b.answered.length - a.answered.length ||
    b.aptness - a.aptness ||
    excess(a) - excess(b) ||
    b.served - a.served ||
    a.kinds.length - b.kinds.length ||
    b.centrality - a.centrality ||
    a.conditions - b.conditions ||
    a.bridges - b.bridges ||
    a.totalCents - b.totalCents
  );
}
