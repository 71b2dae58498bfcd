import { purposesOf } from "../catalog/purposes";
import type { Assembly } from "./assembly";
import { mountsAfter } from "./mounts";
import { isPlainAdapter, type Part } from "./parts";
import type { Plan } from "./plan";
import type { KitWishes } from "./wishes";

const MOST_EXTRAS = 3;

/** Parts of further kinds that can all go on the kit's free mounts at once, those for its purpose first. */
export function extrasFor(assembly: Assembly, { wanted }: Plan, { forSale, ownKinds }: KitWishes): Part[] {
  const onMounts = forSale.filter((part) => part.requires.length > 0 && !isPlainAdapter(part));
  const forDevice = forSale.filter(
    ({ product, provides, verdict }) => !product.universal && provides.size === 0 && verdict === "fits",
  );
  const withPurpose = onMounts.filter(({ product }) => purposesOf(product).length > 0);
  const kinds = new Set([...ownKinds, ...assembly.links.map(({ part }) => part.kind)]);
  const extras: Part[] = [];
  let { free } = assembly;
  for (const part of [...wanted, ...withPurpose, ...forDevice, ...onMounts]) {
    const mount = part.requires.find((own) => free.has(own));
    if (kinds.has(part.kind) || (part.requires.length > 0 && mount === undefined)) continue;
    kinds.add(part.kind);
    free = mountsAfter(free, mount);
    if (extras.push(part) === MOST_EXTRAS) break;
  }
  return extras;
}
