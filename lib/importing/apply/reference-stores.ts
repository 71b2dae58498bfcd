import type { Device } from "@/db/schema/shop/records";
import { listDevices, saveDevices } from "@/db/shop/devices";
import { listFit, saveFit } from "@/db/shop/fit";
import { listPolicies, savePolicies } from "@/db/shop/knowledge";
import { findProducts } from "@/db/shop/products";
import { InputProblem, quoted } from "../problems";
import { nameKey } from "../table/header-key";
import { overlay } from "./overlay";
import type { Store } from "./types";

export const deviceStore: Store<"devices"> = {
  async load({ db }) {
    const devices = await listDevices(db);
    const exact = new Map(devices.map((device) => [device.name, device]));
    // 索尼A7M4 and 索尼 A7M4 are one device: two would make every mention of it ambiguous.
    const alike = new Map(devices.map((device) => [nameKey(device.name), device]));
    return (patch) => {
      const before = exact.get(patch.name) ?? alike.get(nameKey(patch.name));
      const after = overlay("devices", before, { ...patch, name: before?.name ?? patch.name });
      return { key: before?.name ?? nameKey(patch.name), before, after };
    };
  },
  save: saveDevices,
};

/** Finds a device by its name or an alias, never by likeness: a wrong guess would mislead shoppers. */
function deviceFinder(devices: Device[]): (said: string) => string {
  const names = new Set(devices.map(({ name }) => name));
  const byKey = new Map<string, Set<string>>();
  for (const { name, brand, aliases } of devices) {
    for (const key of [name, ...aliases].flatMap((form) => [nameKey(form), nameKey((brand ?? "") + form)])) {
      byKey.set(key, (byKey.get(key) ?? new Set<string>()).add(name));
    }
  }
  return (said) => {
    const [name, ...others] = names.has(said) ? [said] : (byKey.get(nameKey(said)) ?? []);
    if (!name)
      throw new InputProblem(`机型列表里没有${quoted(said)}，请先导入这个机型，或把它加为别名。`, 0, "机型");
    if (others.length > 0)
      throw new InputProblem(`${quoted(said)}可能是${[name, ...others].join("、")}，请写全名。`, 0, "机型");
    return name;
  };
}

export const fitStore: Store<"fit"> = {
  async load({ db }, patches) {
    const skus = patches.map(({ sku }) => sku);
    const known = new Set((await findProducts(db, skus)).map(({ sku }) => sku));
    const stored = new Map((await listFit(db, { skus })).map((fit) => [`${fit.sku}\n${fit.device}`, fit]));
    const findDevice = deviceFinder(await listDevices(db));
    return (patch, warn) => {
      if (!known.has(patch.sku))
        throw new InputProblem(`没有编码为${quoted(patch.sku)}的商品，请先导入商品。`, 0, "商品编码");
      const device = findDevice(patch.device);
      const key = `${patch.sku}\n${device}`;
      const after = overlay("fit", stored.get(key), { ...patch, device });
      if (after.verdict === "conditional" && !after.note)
        warn("有条件适配却没有「说明」，顾客不知道条件是什么。");
      return { key, before: stored.get(key), after };
    };
  },
  save: saveFit,
};

export const policyStore: Store<"policies"> = {
  async load({ db }) {
    const stored = new Map((await listPolicies(db)).map((policy) => [policy.question, policy]));
    return (patch) => {
      const before = stored.get(patch.question);
      return { key: patch.question, before, after: overlay("policies", before, patch) };
    };
  },
  save: savePolicies,
};
