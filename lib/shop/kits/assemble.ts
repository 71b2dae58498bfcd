import { chainsFrom, type Link, waysOn } from "./chains";
import { type Mounts, mountsAfter } from "./mounts";
import { isBase, type Part } from "./parts";
import type { Plan, Step } from "./plan";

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

function withLink(before: Assembly, { part, mount }: Link, plan: Plan): Assembly {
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

const MOST_ASSEMBLIES = 160;

function canJoin(part: Part, links: Link[]): boolean {
  return !links.some(
    ({ part: other }) => other === part || (other.kind === part.kind && isBase(part) && isBase(other)),
  );
}

/** The assemblies that one step makes of this one. */
function grow(assembly: Assembly, step: Step, plan: Plan): Assembly[] {
  const { links, free, kinds, answered } = assembly;
  const isWish = "wish" in step;
  if (isWish ? answered.includes(step.wish) : kinds.includes(step.kind) || kinds.length >= MOST_PARTS)
    return [];
  const isUsable = (carrier: Part): boolean =>
    canJoin(carrier, links) && !(isBase(carrier) && kinds.includes(carrier.kind));
  const choices = step.choices.filter((part) => canJoin(part, links));
  const needsCarrier = choices.some(({ requires }) => requires.some((mount) => !free.has(mount)));
  // Once there are mounts to build on, the other sets, which only try other bases, add nothing.
  const sets = needsCarrier ? step.carriers.slice(0, free.size > 0 ? 1 : undefined) : [[]];
  return sets
    .map((carriers) => chainsFrom(free, carriers.filter(isUsable)))
    .flatMap((chains) => choices.flatMap((part) => waysOn(part, chains)))
    .map((chain) => chain.links.reduce((grown, link) => withLink(grown, link, plan), assembly))
    .filter((grown) => isWish || grown.kinds.length <= MOST_PARTS);
}

/** Keeps some of every size, and cheap ones too, since only those have room for what later steps bring. */
function prune(assemblies: Assembly[]): Assembly[] {
  const seen = new Set<string>();
  const bySize = new Map<number, Assembly[]>();
  for (const assembly of assemblies.sort(compareAssemblies)) {
    // Assemblies with the same free mounts that are equally good grow alike, so the cheapest stands for them all.
    const { kinds, answered, aptness, served, conditions, bridges, free } = assembly;
    const mounts = Array.from(free, ([mount, count]) => `${mount}:${count}`).sort();
    const key = [kinds.toSorted(), answered.toSorted(), aptness, served, conditions, bridges, mounts].join(
      "|",
    );
    if (seen.has(key)) continue;
    seen.add(key);
    const peers = bySize.get(kinds.length) ?? [];
    peers.push(assembly);
    bySize.set(kinds.length, peers);
  }
  const share = Math.ceil(MOST_ASSEMBLIES / bySize.size / 2);
  return [...bySize.values()].flatMap((peers) => {
    const others = peers.slice(share).sort((a, b) => a.totalCents - b.totalCents);
    return [...peers.slice(0, share), ...others.slice(0, share)];
  });
}

/** Ways to carry out a plan within a budget, best first. Any step may be left out. */
export function assemble(plan: Plan, budgetCents: number = Number.POSITIVE_INFINITY): Assembly[] {
  let assemblies = [emptyAssembly(plan)];
  for (const step of plan.steps) {
    const grown = assemblies.flatMap((assembly) => grow(assembly, step, plan));
    assemblies = prune([...assemblies, ...grown.filter(({ totalCents }) => totalCents <= budgetCents)]);
  }
  return assemblies.sort(compareAssemblies);
}
