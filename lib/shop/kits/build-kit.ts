import type { Kit, KitItem } from "@/lib/protocol/parts";
import { toCards } from "../catalog/cards";
import { purposesOf } from "../catalog/purposes";
import { resolveDevice } from "../fit/devices";
import { formatYuan } from "../money";
import type { Shop } from "../types";
import { type Assembly, assemble, kindsInOrder, mountsOf } from "./assemble";
import { attaches, mountKey, type Part, partsFor } from "./parts";
import { isPlainAdapter, partsServing, statedPurposes } from "./purpose";

const MOST_EXTRAS = 3;

function connectionOf(part: Part, earlier: Part[], device: string): string | undefined {
  if (part.requires.length === 0) {
    return part.product.universal && part.provides.length === 0 ? undefined : `直接用于 ${device}`;
  }
  const carrier = earlier.find(({ provides }) => attaches(part, new Set(provides)));
  const mount = part.product.requires.find((name) => carrier?.provides.includes(mountKey(name)));
  return `通过${mount}装在「${carrier?.product.title}」上`;
}

/** Parts of further kinds that go straight onto the kit, those for its purpose first. */
function extrasFor({ parts: chosen }: Assembly, wanted: Part[], all: Part[]): Part[] {
  const mounts = mountsOf(chosen);
  const kinds = new Set(chosen.map(({ kind }) => kind));
  const onMounts = all.filter((part) => part.requires.length > 0 && !isPlainAdapter(part));
  const forDevice = all.filter(
    ({ product, provides, verdict }) => !product.universal && provides.length === 0 && verdict === "fits",
  );
  return [
    ...wanted,
    ...onMounts.filter(({ product }) => purposesOf(product).length > 0),
    ...forDevice,
    ...onMounts,
  ]
    .filter((part) => attaches(part, mounts) && !kinds.has(part.kind) && kinds.add(part.kind))
    .slice(0, MOST_EXTRAS);
}

/** A set of parts in stock that fit a device and connect by their mounts, for a purpose and within a budget. */
export async function buildKit(
  shop: Shop,
  { device: said, purpose, budgetCents }: { device: string; purpose?: string; budgetCents?: number },
): Promise<{ kit: Kit } | { failure: string }> {
  const match = await resolveDevice(shop, said);
  if (match.status === "ambiguous") return { failure: `请先确认您的机型：${match.candidates.join("、")}。` };
  if (match.status === "unlisted") return { failure: `店里还没有 ${said} 的适配资料，暂时没法为它搭配。` };
  const device = match.name;
  const all = await partsFor(shop, device);
  const { wanted, chosen } = partsServing(all, purpose);
  const wantedKinds = new Set(wanted.map(({ kind }) => kind));
  const bridges = all.filter(({ provides, kind }) => provides.length > 0 && !wantedKinds.has(kind));
  const kinds = kindsInOrder(wanted, bridges);
  if (kinds.length === 0) {
    const others = wanted.length === 0 ? statedPurposes(all).slice(0, 6) : [];
    const offer = others.length > 0 ? `可以按这些用途搭配：${others.join("、")}。` : "";
    return {
      failure: `目前有货的商品还配不出适合 ${device} 的${wanted.length === 0 && purpose ? "这种用途的" : ""}一套。${offer}`,
    };
  }

  // One part alone is no kit, unless the purpose takes no more.
  const unlimited = assemble(wanted, bridges, Number.POSITIVE_INFINITY);
  const least = Math.max(1, Math.min(2, unlimited[0]?.parts.length ?? 0));
  const isKit = ({ parts }: Assembly): boolean => parts.length >= least;
  const best = (budgetCents === undefined ? unlimited : assemble(wanted, bridges, budgetCents)).find(isKit);
  if (!best) {
    const totals = unlimited.filter(isKit).map(({ totalCents }) => totalCents);
    if (budgetCents === undefined || totals.length === 0)
      return { failure: `目前有货的商品还配不出适合 ${device} 的一套。` };
    return {
      failure: `${formatYuan(budgetCents)} 以内配不出适合 ${device} 的一套，最基础的一套需要 ${formatYuan(Math.min(...totals))}。`,
    };
  }

  const cardsOf = (parts: Part[]) =>
    toCards(
      shop,
      parts.map(({ product }) => product),
      device,
    );
  const cards = await cardsOf(best.parts);
  const items = best.parts.flatMap((part, at): KitItem[] => {
    // The total and the connections hold for this very SKU, so its other variants are not offered.
    const { variants: _variants, ...card } = cards[at] as KitItem;
    const role = best.bridges.includes(part) && part.requires.length > 0 ? "adapter" : "part";
    const title = [card.title, part.product.variant].filter(Boolean).join(" ");
    return [{ ...card, title, role, connection: connectionOf(part, best.parts.slice(0, at), device) }];
  });
  const left = kinds.filter((kind) => !best.parts.some((part) => part.kind === kind));
  const adapters = items.filter(({ role }) => role === "adapter");
  const note = [
    chosen && `这一套按「${chosen}」用途搭配。`,
    adapters.length > 0 &&
      `需要${adapters.map(({ title }) => `「${title}」`).join("、")}转接，已算在总价里。`,
    ...items.map(
      ({ title, fit }) =>
        fit?.verdict === "conditional" &&
        `「${title}」有条件适配${fit.note ? `：${fit.note.replace(/。$/, "")}` : ""}。`,
    ),
    left.length > 0 && `${budgetCents === undefined ? "" : "受预算所限，"}这一套没有包含${left.join("、")}。`,
  ]
    .filter(Boolean)
    .join("");
  const extras = await cardsOf(extrasFor(best, wanted, all));
  return {
    kit: {
      device,
      items,
      totalCents: best.totalCents,
      extras,
      ...(budgetCents !== undefined && { budgetCents }),
      ...(note && { note }),
    },
  };
}
