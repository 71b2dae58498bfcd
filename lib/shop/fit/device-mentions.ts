import type { Device } from "@/db/schema/shop/records";
import type { DeviceMatch } from "../shop";
import type { DeviceIndex } from "./device-index";
import { modelParts, seriesOf } from "./model-name";

export interface DeviceMention {
  match: DeviceMatch;
  start: number;
  end: number;
}

const LONGEST_NAME = 12;
const MOST_CANDIDATES = 6;
const ATOM = /[a-zα\d]+|\p{L}|\+/gu;
const JOINER = /^[\s\p{Pd}_.·]*$/u;
/** After a number these make it a count or a sum, not a generation: A7C 2个. */
const COUNTED = /^\s*(?:[个件只块套台张条根元百千万天年号米寸]|\.\d|\/\d)/;
/** These turn a listed name into another model: R8 II is not the R8. */
const LATER_MODEL =
  /^[\s-]*(?:(?:mark|mk|马克)\s*(?:[iv]+|\d)|i{2,3}|iv|vi?|m[2-9]|第?[二三四五六七八九2-9]代|pro|max|plus|ultra|mini(?!\s*hdmi))(?![a-z\d])/;
const MODEL =
  /^\s*(?:[a-z]{3,8}\s+(?=[a-z]{0,2}\d))?(?=[a-zα\d-]*\d)(?=[a-zα\d-]*[a-zα])[a-zα\d]+(?:-[a-z\d]+)?/;
/** Sizes and ratings, and the codes of parts such as NP-FZ100 or LP-E6. */
const NOT_A_DEVICE = /^\s*(?:\d+(?:k|w|g|kg|mm|cm|m|ml|l|v|gb|tb|mah|wh|p)$|[a-z]{2,}-[a-z]+\d)|\d{6}/;
const OWNED = /(?:我的|我用的?是?|我是|机型是?|型号是?|\bmy)\s*$/;
/** Makers' Latin names, which shoppers type where a Chinese shop lists only the Chinese one. */
const MAKERS =
  /^(?:sony|canon|nikon|fuji(?:film)?|panasonic|apple|huawei|xiaomi|honor|samsung|oppo|vivo|dji|epson|hp)/;

function brandBefore(
  index: DeviceIndex,
  text: string,
  start: number,
): { start: number; devices?: Set<Device> } {
  const before = text.slice(0, start).replace(/[\s的]+$/, "");
  for (const [brand, devices] of index.brands) {
    if (before.endsWith(brand)) return { start: before.length - brand.length, devices };
  }
  return { start };
}

function listedAt(index: DeviceIndex, text: string, atoms: RegExpExecArray[]): DeviceMention | null {
  const from = atoms[0]?.index ?? 0;
  const ends: number[] = [];
  for (const atom of atoms) {
    if (!JOINER.test(text.slice(ends.at(-1) ?? from, atom.index))) break;
    ends.push(atom.index + atom[0].length);
  }
  for (const end of ends.reverse()) {
    const name = text.slice(from, end);
    if (/\s\d+$/.test(name) && /\d.*\s/.test(name) && COUNTED.test(text.slice(end))) continue;
    const key = modelParts(name).join("");
    const whole = index.whole.get(key) ?? index.whole.get(key.replace(MAKERS, ""));
    const devices = whole ?? index.partial.get(key);
    // A separate number that follows is not part of the model: "R5 0" is no R50.
    if (!devices || /\d\s+0/.test(name)) continue;
    const { start, devices: ofBrand } = brandBefore(index, text, from);
    const later = LATER_MODEL.exec(text.slice(end))?.[0] ?? "";
    const said = text.slice(start, end + later.length);
    const names = [...devices].filter((device) => ofBrand?.has(device) ?? true).map(({ name }) => name);
    const [only] = names;
    let match: DeviceMatch = { status: "ambiguous", said, candidates: names.slice(0, MOST_CANDIDATES) };
    if (later || !only) match = { status: "unlisted", said };
    else if (whole && names.length === 1) match = { status: "found", name: only };
    return { match, start, end: end + later.length };
  }
  return null;
}

function unlistedAt(index: DeviceIndex, text: string, from: number): DeviceMention | null {
  const model = MODEL.exec(text.slice(from))?.[0];
  if (!model) return null;
  const { start, devices: ofBrand } = brandBefore(index, text, from);
  const parts = modelParts(model);
  // One letter and one digit is too common to judge by shape alone: A4 paper, an M4 screw.
  const ofSeries = index.series.has(seriesOf(parts)) && model.length > 2;
  const introduced = (ofBrand || OWNED.test(text.slice(0, from))) && !NOT_A_DEVICE.test(model);
  if (!ofSeries && !introduced) return null;
  const end = from + model.length + (LATER_MODEL.exec(text.slice(from + model.length))?.[0].length ?? 0);
  return { match: { status: "unlisted", said: text.slice(start, end) }, start, end };
}

/** Every device named in a normalized text, in order. */
export function findDeviceMentions(index: DeviceIndex, text: string): DeviceMention[] {
  if (index.names.size === 0) return [];
  const atoms = [...text.matchAll(ATOM)];
  const mentions: DeviceMention[] = [];
  atoms.forEach((atom, at) => {
    const { index: from } = atom;
    // The middle of a longer code, such as the R5 in YL-R5-01, names nothing.
    if (from < (mentions.at(-1)?.end ?? 0) || /[a-z\d]-$/.test(text.slice(Math.max(0, from - 2), from)))
      return;
    const following = atoms.slice(at, at + LONGEST_NAME);
    const nextIsListed = (): boolean =>
      listedAt(index, text, following.slice(1)) !== null && !/\d/.test(atom[0]);
    const mention =
      (index.initials.has(atom[0].charAt(0)) || /^[a-zα]/.test(atom[0])
        ? listedAt(index, text, following)
        : null) ?? (/^[a-zα\d]/.test(atom[0]) && !nextIsListed() ? unlistedAt(index, text, from) : null);
    if (mention) mentions.push(mention);
  });
  return mentions;
}
