import { type Assembly, compareAssemblies, emptyAssembly, MOST_PARTS, withLink } from "./assembly";
import { chainsFrom, type Link, waysOn } from "./chains";
import { isBase, type Part } from "./parts";
import type { Plan, Step } from "./plan";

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
