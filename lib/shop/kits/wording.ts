import type { Product } from "@/db/schema/shop/records";
import type { KitItem } from "@/lib/protocol/parts";
import { formatYuan } from "../money";
import { type Assembly, MOST_PARTS } from "./assemble";
import type { Part } from "./parts";
import type { Plan } from "./plan";
import type { KitWish, KitWishes, OwnPart } from "./wishes";

/** What was asked for, and the best kit that any budget would buy. */
export interface Attempt {
  device: string;
  wishes: KitWishes;
  plan: Plan;
  ideal: Assembly;
}

const quoted = (names: string[]): string => names.map((name) => `「${name}」`).join("、");

export function titleOf({ title, variant }: Product): string {
  return [title, variant].filter(Boolean).join(" ");
}

/** How each part attaches. It takes the first carrier that still has its mount free. */
export function connectionsOf({ links }: Assembly, own: OwnPart[], device: string): (string | undefined)[] {
  const carriers = own.map(({ label, provides }) => ({ name: `您已有的${label}`, free: new Map(provides) }));
  return links.map(({ part: { product, provides, requires }, mount }) => {
    const carrier = mount === undefined ? undefined : carriers.find(({ free }) => free.get(mount));
    carriers.push({ name: `「${titleOf(product)}」`, free: new Map(provides) });
    if (mount === undefined || !carrier)
      return product.universal && provides.size === 0 ? undefined : `直接用于 ${device}`;
    carrier.free.set(mount, (carrier.free.get(mount) ?? 0) - 1);
    return `通过${product.requires[requires.indexOf(mount)]}装在${carrier.name}上`;
  });
}

/** Says why each wish that is not among `answered` is not. */
function unmetWishes({ device, wishes, ideal }: Attempt, answered: number[]): string[] {
  const sentences: Record<NonNullable<KitWish["lack"]> | "budget" | "mount", (names: string) => string> = {
    unfit: (names) => `店里没有找到确认适合 ${device} 的${names}。`,
    "sold-out": (names) => `适合 ${device} 的${names}暂时缺货。`,
    owned: (names) => `您已经有${names}，就不重复搭配了。`,
    excluded: (names) => `有货的${names}都是您不想要的款式，没有放进来。`,
    budget: (names) => `受预算所限，没能配上${names}。`,
    mount: (names) => `${names}没有合适的位置可装，没能配上。`,
  };
  return Object.entries(sentences).flatMap(([reason, say]) => {
    const unmet = wishes.included.filter(
      ({ lack }, at) =>
        !answered.includes(at) && (lack ?? (ideal.answered.includes(at) ? "budget" : "mount")) === reason,
    );
    return unmet.length > 0 ? [say(quoted(unmet.map(({ label }) => label)))] : [];
  });
}

/** The budget is blamed only for kinds that more money would have bought. */
function kindsLeftOut(
  { wishes, plan, ideal }: Attempt,
  { kinds, answered }: Assembly,
  extras: Part[],
): string[] {
  const unmet = wishes.included.flatMap(({ choices }, at) => (answered.includes(at) ? [] : choices));
  const told = new Set([...kinds, ...unmet.map(({ kind }) => kind)]);
  const left = [...plan.centrality.keys()].filter((kind) => !told.has(kind));
  const dear = left.filter((kind) => ideal.kinds.includes(kind));
  const others = left.filter((kind) => !dear.includes(kind));
  const offered = others.filter((kind) => extras.some((extra) => extra.kind === kind));
  const missing = ideal.kinds.length < MOST_PARTS ? others.filter((kind) => !offered.includes(kind)) : [];
  return [
    dear.length > 0 ? `受预算所限，这一套没有包含${dear.join("、")}。` : "",
    offered.length > 0 ? `${offered.join("、")}可以按需选配。` : "",
    missing.length > 0 ? `${missing.join("、")}这次没能配上。` : "",
  ];
}

export function noteOf(
  attempt: Attempt,
  { best, items, extras, chosen }: { best: Assembly; items: KitItem[]; extras: Part[]; chosen?: string },
): string {
  const adapters = items.filter(({ role }) => role === "adapter").map(({ title }) => title);
  const conditional = items.filter(({ fit }) => fit?.verdict === "conditional");
  return [
    chosen ? `这一套按「${chosen}」用途搭配。` : "",
    ...unmetWishes(attempt, best.answered),
    adapters.length > 0 ? `需要${quoted(adapters)}转接，已算在总价里。` : "",
    ...conditional.map(
      ({ title, fit }) => `「${title}」有条件适配${fit?.note ? `：${fit.note.replace(/。$/, "")}` : ""}。`,
    ),
    ...kindsLeftOut(attempt, best, extras),
  ].join("");
}

export function unservedFailure(device: string, purposes: string[]): string {
  const offer = purposes.length > 0 ? `可以按这些用途搭配：${purposes.slice(0, 6).join("、")}。` : "";
  return `目前有货的商品还配不出适合 ${device} 的这种用途的一套。${offer}`;
}

/** No budget would make a kit. */
export function impossibleFailure(attempt: Attempt): string {
  const { device, wishes } = attempt;
  const unmet = unmetWishes(attempt, []).join("");
  if (unmet) return unmet;
  const without = wishes.excluded.length > 0 ? `不含${quoted(wishes.excluded)}的话，` : "";
  return wishes.ownKinds.size > 0
    ? `${without}除了您已有的配件，目前没有别的可以为 ${device} 搭配了。`
    : `${without}目前有货的商品还配不出适合 ${device} 的一套。`;
}

export function budgetFailure(attempt: Attempt, budgetCents: number, leastCents: number): string {
  const { device, wishes, ideal } = attempt;
  const labels = wishes.included.filter((_, at) => ideal.answered.includes(at)).map(({ label }) => label);
  const simplest = labels.length > 0 ? `配齐${quoted(labels)}至少` : "最基础的一套";
  const unmet = unmetWishes(attempt, ideal.answered).join("");
  return `${formatYuan(budgetCents)} 以内配不出适合 ${device} 的一套，${simplest}需要 ${formatYuan(leastCents)}。${unmet}`;
}
