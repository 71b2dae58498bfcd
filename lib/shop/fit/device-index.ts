import type { Device } from "@/db/schema/shop/records";
import { listDevices } from "@/db/shop/fit";
import { compact, normalize } from "@/db/shop/search/normalize";
import type { Shop } from "../shop";
import { modelParts, seriesOf } from "./model-name";

export interface DeviceIndex {
  names: Set<string>;
  /** By each whole name, as joined `modelParts`. */
  whole: Map<string, Set<Device>>;
  /** By each beginning of a name that already holds a number: `a7`. */
  partial: Map<string, Set<Device>>;
  series: Set<string>;
  /** The characters that a name can begin with. */
  initials: Set<string>;
  /** By each spelling of a brand, normalized. */
  brands: Map<string, Set<Device>>;
}

function file(map: Map<string, Set<Device>>, key: string, device: Device): void {
  if (key) map.set(key, (map.get(key) ?? new Set<Device>()).add(device));
}

/** A name as given, then without its brand, then without the series words before the model: EOS R5 gives R5. */
function shortForms(name: string, brands: string[]): string[] {
  const forms = [normalize(name).trim()];
  const unbranded = brands.reduce(
    (rest, brand) => (rest.startsWith(brand) ? rest.slice(brand.length).replace(/^[\s/]+/, "") : rest),
    forms[0] ?? "",
  );
  // What is left must still be a name: 小米 14 is not called 14.
  if (/\p{L}/u.test(unbranded) && unbranded.length > 1) forms.push(unbranded);
  const model = unbranded.replace(
    /^(?:[a-z]{3,}\s+|\p{Script=Han}{2,}(?!\p{Script=Han})\s*){1,6}(?=[a-zα]+[\s-]?\d)/u,
    "",
  );
  return model === unbranded ? forms : [...forms, model];
}

export function deviceIndex({ db }: Shop): Promise<DeviceIndex> {
  return db.learned("device-index", async () => {
    const index: DeviceIndex = {
      names: new Set(),
      whole: new Map(),
      partial: new Map(),
      series: new Set(),
      initials: new Set(),
      brands: new Map(),
    };
    for (const device of await listDevices(db)) {
      index.names.add(device.name);
      const brands = normalize(device.brand ?? "").match(/[a-z][a-z\d]+|\p{Script=Han}{2,}/gu) ?? [];
      for (const brand of brands) file(index.brands, brand, device);
      for (const form of [device.name, ...device.aliases].flatMap((name) => shortForms(name, brands))) {
        const parts = modelParts(form);
        for (const brand of ["", ...brands]) file(index.whole, compact(brand) + parts.join(""), device);
        const numberAt = parts.findIndex((part) => /\d/.test(part));
        if (numberAt < 1) continue;
        // After its brand, a long model number needs no letter.
        const numbered = /^\d{4}$/.test(parts[numberAt] ?? "") ? brands : [];
        for (const brand of numbered)
          file(index.whole, compact(brand) + parts.slice(numberAt).join(""), device);
        index.series.add(seriesOf(parts));
        for (let end = numberAt + 1; end < parts.length; end++) {
          file(index.partial, parts.slice(0, end).join(""), device);
        }
      }
    }
    for (const key of index.whole.keys()) index.initials.add(key.charAt(0));
    return index;
  });
}
