import type { Mounts } from "./mounts";
import type { Part } from "./parts";

/** A part and the mount that it takes, if it needs one. */
export interface Link {
  part: Part;
  mount?: string;
}

interface Chain {
  /** Each sits on the one before it. */
  links: Link[];
  priceCents: number;
}

/** By the mount that each ends in. */
export type Chains = Map<string, Chain>;

const LONGEST_CHAIN = 3;
const DIRECT: Chain = { links: [], priceCents: 0 };

/** The ways to put a part on, one for each of its mounts that can be had. */
export function waysOn(part: Part, chains: Chains): Chain[] {
  const on = ({ links, priceCents }: Chain, mount?: string): Chain => ({
    links: [...links, { part, mount }],
    priceCents: priceCents + part.priceCents,
  });
  if (part.requires.length === 0) return [on(DIRECT)];
  return part.requires.flatMap((mount) => {
    const chain = chains.get(mount);
    return chain && !chain.links.some((link) => link.part === part) ? [on(chain, mount)] : [];
  });
}

/** For each mount that is not free, the cheapest chain of carriers that gives it. */
export function chainsFrom(free: Mounts, carriers: Part[]): Chains {
  const chains: Chains = new Map([...free.keys()].map((mount) => [mount, DIRECT]));
  for (let round = 0, changed = true; changed && round <= LONGEST_CHAIN; round++) {
    changed = false;
    for (const carrier of carriers) {
      for (const chain of waysOn(carrier, chains)) {
        if (chain.links.length > LONGEST_CHAIN) continue;
        for (const mount of carrier.provides.keys()) {
          if (chain.priceCents >= (chains.get(mount)?.priceCents ?? Number.POSITIVE_INFINITY)) continue;
          chains.set(mount, chain);
          changed = true;
        }
      }
    }
  }
  return chains;
}

/** The parts that can be attached at all, each after those that could carry it. */
export function inFittingOrder(parts: Part[], free: Mounts): Part[] {
  const mounts = new Set(free.keys());
  const reached = new Set<Part>();
  for (let size = -1; size < reached.size; ) {
    size = reached.size;
    const next = parts.filter(
      ({ requires }) => requires.length === 0 || requires.some((mount) => mounts.has(mount)),
    );
    for (const part of next.sort((a, b) => b.provides.size - a.provides.size)) {
      reached.add(part);
      for (const mount of part.provides.keys()) mounts.add(mount);
    }
  }
  return [...reached];
}
