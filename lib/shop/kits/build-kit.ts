import type { Kit, KitItem, ProductCard } from "@/lib/protocol/parts";
import { toCards } from "../catalog/cards";
import { purposesOf } from "../catalog/purposes";
import { resolveDevice } from "../fit/devices";
import { ceilingFor } from "../promotions/best-deal";
import { pricingOf } from "../promotions/pricing";
import { savingsIn } from "../promotions/wording";
import type { Shop } from "../shop";
import { type Assembly, assemble, compareAssemblies, emptyAssembly } from "./assemble";
import { mountsAfter } from "./mounts";
import { isPlainAdapter, type Part, shelfFor } from "./parts";
import { type Plan, planKit } from "./plan";
import { readPurpose, statedPurposes } from "./purpose";
import { type KitWishes, readWishes, type WishWords } from "./wishes";
import { budgetFailure, connectionsOf, impossibleFailure, noteOf, titleOf, unservedFailure } from "./wording";

const MOST_EXTRAS = 3;

/** Parts of further kinds that can all go on the kit's free mounts at once, those for its purpose first. */
function extrasFor(assembly: Assembly, { wanted }: Plan, { forSale, ownKinds }: KitWishes): Part[] {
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

export interface KitRequest extends WishWords {
  device: string;
  /** A word or a whole sentence. */
  purpose?: string;
  budgetCents?: number;
}

/** A set of parts in stock that fit a device and connect by their mounts, for a purpose and within a budget. */
export async function buildKit(shop: Shop, request: KitRequest): Promise<{ kit: Kit } | { failure: string }> {
  const { device: said, budgetCents, include = [], owned = [], exclude = [] } = request;
  const match = await resolveDevice(shop, said);
  if (match.status === "ambiguous") return { failure: `请先确认您的机型：${match.candidates.join("、")}。` };
  if (match.status === "unlisted") return { failure: `店里还没有 ${said} 的适配资料，暂时没法为它搭配。` };
  const device = match.name;
  const shelf = await shelfFor(shop, device);
  const stocked = shelf.fitting.filter(({ inStock }) => inStock);
  const wishes = readWishes(shelf, request);
  const purpose = readPurpose(shop.db.segmenter, stocked, request.purpose ?? "", {
    device: [said, ...device.split(" ")],
    parts: [...include, ...owned, ...exclude],
  });
  if (purpose.source === "unserved") return { failure: unservedFailure(device, statedPurposes(stocked)) };
  const onlyWishes = wishes.included.length > 0 && purpose.source !== "stated";
  const plan = planKit(wishes, onlyWishes ? new Map() : purpose.serving);

  const unlimited = assemble(plan);
  const [ideal = emptyAssembly(plan)] = unlimited;
  const attempt = { device, wishes, plan, ideal };
  if (ideal.links.length === 0) return { failure: impossibleFailure(attempt) };
  // One part alone is no kit, unless it was asked for, joins the shopper's own, or the purpose takes no more.
  const least = wishes.ownKinds.size > 0 ? 1 : Math.min(2, ideal.links.length);
  const isKit = ({ links, answered }: Assembly): boolean => answered.length > 0 || links.length >= least;
  const { running, dealFor } = await pricingOf(shop);
  const dealOf = ({ links }: Assembly) =>
    dealFor(links.map(({ part }) => ({ product: part.product, quantity: 1 })));
  let best = ideal;
  if (budgetCents !== undefined && dealOf(ideal).totalCents > budgetCents) {
    // A dearer kit may come down to the budget. The plain search is kept, since the wider one prunes cheap kits sooner.
    const [affordable] = [...new Set([budgetCents, ceilingFor(running, budgetCents)])]
      .flatMap(
        (most) =>
          assemble(plan, most).find((kit) => isKit(kit) && dealOf(kit).totalCents <= budgetCents) ?? [],
      )
      .sort(compareAssemblies);
    if (!affordable) {
      const complete = unlimited.filter(
        (other) => isKit(other) && ideal.answered.every((wish) => other.answered.includes(wish)),
      );
      const leastCents = Math.min(...complete.map((kit) => dealOf(kit).totalCents));
      return { failure: budgetFailure(attempt, budgetCents, leastCents) };
    }
    best = affordable;
  }

  const extras = extrasFor(best, plan, wishes);
  const parts: Part[] = [...best.links.map(({ part }) => part), ...extras];
  const products = parts.map(({ product }) => product);
  const cards = await toCards(shop, products, device);
  const connections = connectionsOf(best, wishes.own, device);
  const items = best.links.map(({ part, role }, at): KitItem => {
    // The total and the connections hold for this very SKU, so its other variants are not offered.
    const { variants: _variants, ...card } = cards[at] as ProductCard;
    return { ...card, title: titleOf(part.product), role, connection: connections[at] };
  });
  const deal = dealOf(best);
  const note = noteOf(attempt, { best, items, extras, chosen: onlyWishes ? undefined : purpose.chosen });
  return {
    kit: {
      device,
      items,
      totalCents: best.totalCents,
      ...(savingsIn(deal)[0] && { deal }),
      extras: cards.slice(items.length).map((card) => withoutUnwanted(card, wishes.unwanted)),
      ...(budgetCents !== undefined && { budgetCents }),
      ...(note && { note }),
    },
  };
}

/** An extra's card must not offer an owned or excluded part as one of its variants. */
function withoutUnwanted({ variants = [], ...card }: ProductCard, unwanted: Set<string>): ProductCard {
  const kept = variants.filter(({ sku }) => !unwanted.has(sku));
  return kept.length > 1 ? { ...card, variants: kept } : card;
}
