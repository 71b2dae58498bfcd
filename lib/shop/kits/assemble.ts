import { attaches, type Part } from "./parts";

export interface Assembly {
  /** In the order of fitting: each attaches to the device or to an earlier one. */
  parts: Part[];
  /** Those that are there only to carry another. */
  bridges: Part[];
  totalCents: number;
}

const LONGEST_CHAIN = 3;
const MOST_ASSEMBLIES = 150;
const MOST_CHOICES = 12;

export const mountsOf = (parts: Part[]): Set<string> => new Set(parts.flatMap(({ provides }) => provides));
const priceOf = (parts: Part[]): number => parts.reduce((sum, { priceCents }) => sum + priceCents, 0);
const served = ({ parts, bridges }: Assembly): number => parts.length - bridges.length;
const onCondition = ({ parts }: Assembly): number =>
  parts.filter(({ verdict }) => verdict === "conditional").length;

/** Better first: more kinds served, then fewer conditions, fewer adapters, and less money. */
export function compareAssemblies(a: Assembly, b: Assembly): number {
  return (
    served(b) - served(a) ||
    onCondition(a) - onCondition(b) ||
    a.bridges.length - b.bridges.length ||
    a.totalCents - b.totalCents
  );
}

/** Of parts that connect alike, only the cheapest can be in a best kit. They arrive cheapest first. */
function distinct(parts: Part[]): Part[] {
  const seen = new Set<string>();
  return parts.filter(({ kind, provides, requires, verdict }) => {
    const signature = JSON.stringify([kind, provides, requires, verdict === "conditional"]);
    return !seen.has(signature) && seen.add(signature);
  });
}

/** For each mount that `parts` lack, the cheapest chain of bridges that gives it. */
function chainsFrom(parts: Part[], bridges: Part[]): Map<string, Part[]> {
  const chains = new Map<string, Part[]>([...mountsOf(parts)].map((mount) => [mount, []]));
  for (let round = 0; round < LONGEST_CHAIN; round++) {
    for (const bridge of bridges) {
      const carriers = cheapestChain(bridge, chains);
      if (!carriers || carriers.length >= LONGEST_CHAIN || [...parts, ...carriers].includes(bridge)) continue;
      // Two things of one kind cannot both sit on the device.
      if (bridge.requires.length === 0 && parts.some(({ kind }) => kind === bridge.kind)) continue;
      const chain = [...carriers, bridge];
      for (const mount of bridge.provides) {
        const known = chains.get(mount);
        if (!known || priceOf(chain) < priceOf(known)) chains.set(mount, chain);
      }
    }
  }
  return chains;
}

function cheapestChain({ requires }: Part, chains: Map<string, Part[]>): Part[] | undefined {
  if (requires.length === 0) return [];
  return requires
    .map((mount) => chains.get(mount))
    .filter((chain) => chain !== undefined)
    .sort((a, b) => priceOf(a) - priceOf(b))[0];
}

/** The kinds of `wanted` that can be attached at all, each after those that could carry it. */
export function kindsInOrder(wanted: Part[], bridges: Part[]): string[] {
  const reached = new Set<Part>();
  for (let size = -1; size < reached.size; ) {
    size = reached.size;
    const mounts = mountsOf([...reached]);
    const next = [...wanted, ...bridges].filter((part) => attaches(part, mounts));
    for (const part of next.sort((a, b) => b.provides.length - a.provides.length)) reached.add(part);
  }
  const serving = new Set(wanted);
  return [...new Set([...reached].filter((part) => serving.has(part)).map(({ kind }) => kind))];
}

/** The ways to put together at most one wanted part of each kind within a budget, best first. */
export function assemble(wanted: Part[], allBridges: Part[], budgetCents: number): Assembly[] {
  const bridges = distinct(allBridges);
  let assemblies: Assembly[] = [{ parts: [], bridges: [], totalCents: 0 }];
  for (const kind of kindsInOrder(wanted, bridges)) {
    const choices = distinct(wanted.filter((part) => part.kind === kind)).slice(0, MOST_CHOICES);
    const grown = assemblies.flatMap((assembly) => {
      const chains = chainsFrom(assembly.parts, bridges);
      return choices.flatMap((part) => {
        const chain = cheapestChain(part, chains);
        const parts = [...assembly.parts, ...(chain ?? []), part];
        const totalCents = priceOf(parts);
        return chain && totalCents <= budgetCents
          ? [{ parts, bridges: [...assembly.bridges, ...chain], totalCents }]
          : [];
      });
    });
    // Assemblies that offer the same mounts and are equally good grow alike, so the cheapest stands for them all.
    const seen = new Set<string>();
    const kept = [...assemblies, ...grown].sort(compareAssemblies).filter((assembly) => {
      const key = [
        served(assembly),
        onCondition(assembly),
        assembly.bridges.length,
        ...[...mountsOf(assembly.parts)].sort(),
      ].join();
      return !seen.has(key) && seen.add(key);
    });
    assemblies = kept.slice(0, MOST_ASSEMBLIES);
  }
  return assemblies;
}
