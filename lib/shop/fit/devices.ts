import type { Product } from "@/db/schema/shop/records";
import { compact, normalize } from "@/db/shop/search/normalize";
import type { DeviceMatch, Shop } from "../shop";
import { deviceIndex } from "./device-index";
import { type DeviceMention, findDeviceMentions } from "./device-mentions";
import { modelParts } from "./model-name";

/** Model names read better in capitals, and normalizing has lowered them. */
export function presentable({ match }: DeviceMention): DeviceMatch {
  if (match.status === "found") return match;
  const said = match.said.trim().replace(/[a-z]+/g, (word) => (word.length > 3 ? word : word.toUpperCase()));
  return { ...match, said };
}

/** A function that finds every device named in a text, in order. */
export async function deviceMatcher(shop: Shop): Promise<(text: string) => DeviceMatch[]> {
  const index = await deviceIndex(shop);
  return (text) => findDeviceMentions(index, normalize(text)).map(presentable);
}

/** The device that a name stands for, by the shop's aliases and the general rules for model names. */
export async function resolveDevice(shop: Shop, name: string): Promise<DeviceMatch> {
  const said = name.trim();
  const index = await deviceIndex(shop);
  if (index.names.has(said)) return { status: "found", name: said };
  const match = (await deviceMatcher(shop))(said).at(-1);
  if (match) return match.status === "found" ? match : { ...match, said };
  const ofBrand = index.brands.get(compact(said));
  if (!ofBrand) return { status: "unlisted", said };
  return { status: "ambiguous", said, candidates: [...ofBrand].slice(0, 8).map((device) => device.name) };
}

/** A function that tells whether a product's title or variant names this device, only others, or none. */
export async function madeForReader(
  shop: Shop,
  device: string,
): Promise<(product: Product) => "this" | "others" | null> {
  const devicesIn = await deviceMatcher(shop);
  const keyOf = (name: string): string =>
    modelParts(name)
      .join("")
      .replace(/^\p{Script=Han}+(?=[a-z])/u, "");
  return ({ title, variant }) => {
    const inVariant = devicesIn(variant ?? "");
    const named = inVariant.length > 0 ? inVariant : devicesIn(title);
    if (named.length === 0) return null;
    const isThis = (match: DeviceMatch): boolean =>
      match.status === "found" ? match.name === device : keyOf(match.said) === keyOf(device);
    return named.some(isThis) ? "this" : "others";
  };
}
