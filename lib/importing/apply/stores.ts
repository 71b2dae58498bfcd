import type { Device, KnowledgeKey, OrderItem } from "@/db/schema/shop/records";
import { listDevices, listFit, saveDevices, saveFit } from "@/db/shop/fit";
import { findKnowledge, listPolicies, saveKnowledge, savePolicies, storedKey } from "@/db/shop/knowledge";
import { findOrders, saveOrders } from "@/db/shop/orders";
import { findProducts, saveProducts } from "@/db/shop/products";
import type { OrderState } from "@/lib/protocol/parts";
import { ORDER_STATUS } from "@/lib/shop/orders/states";
import { InputProblem, quoted } from "../problems";
import { nameKey } from "../table/header-key";
import { isPrivateColumn } from "../table/private-columns";
import { scopeChecker } from "./check-scope";
import { overlay } from "./overlay";
import type { Store } from "./types";

export const productStore: Store<"products"> = {
  async load({ db }, patches) {
    const stored = new Map(
      (
        await findProducts(
          db,
          patches.map(({ sku }) => sku),
        )
      ).map((product) => [product.sku, product]),
    );
    const names = new Set(patches.flatMap(({ attributes }) => Object.keys(attributes ?? {})));
    const withheld = new Set([...names].filter((name) => isPrivateColumn(name)));

    return ({ uncounted, replaceAttributes, ...patch }, warn) => {
      const before = stored.get(patch.sku);
      const attributes = new Map(Object.entries((!replaceAttributes && before?.attributes) || {}));
      for (const [name, value] of Object.entries(patch.attributes ?? {})) {
        if (value === null) attributes.delete(name);
        else if (withheld.has(name)) warn(`属性「${name}」看起来是成本、供应商或内部信息，没有导入。`);
        else attributes.set(name, value);
      }
      const after = overlay("products", before, { ...patch, attributes: Object.fromEntries(attributes) });
      if (uncounted) after.stock ??= 0;
      if ((after.saleStartsAt ?? 0) > (after.saleEndsAt ?? Number.POSITIVE_INFINITY)) {
        throw new InputProblem("「促销开始」晚于「促销结束」。");
      }
      if (after.listed && after.priceCents === 0) warn("价格是 0，顾客会看到 ¥0。");
      if (after.salePriceCents !== null && after.salePriceCents >= after.priceCents) {
        warn("促销价不低于价格，请检查两列是否填反了。");
      }
      return { key: patch.sku, before, after };
    };
  },
  save: saveProducts,
};

const nameOf = ({ title, skus, categories }: KnowledgeKey): string =>
  `${title}\n${[skus.join("|"), categories.join("|")].join(" ")}`.trimEnd();

export const knowledgeStore: Store<"knowledge"> = {
  async load({ db, now }, patches) {
    const keys = patches.map(storedKey);
    const found = await Promise.all(keys.map((key) => findKnowledge(db, key)));
    const stored = new Map(found.flatMap((entry) => (entry ? [[nameOf(entry), entry] as const] : [])));
    const checkScope = await scopeChecker(
      db,
      keys.flatMap(({ skus }) => skus),
    );
    return (patch, warn) => {
      const key = storedKey(patch);
      const before = stored.get(nameOf(key));
      // An entry outlives its products, so that an export can always be imported again.
      for (const category of checkScope(before ? { ...key, skus: [] } : key))
        warn(`没有在售商品属于分类${quoted(category)}，这条知识暂时用不上。`);
      const after = overlay("knowledge", before, { ...patch, ...key });
      if ((after.endsAt ?? Infinity) < (after.startsAt ?? 0))
        throw new InputProblem("「结束」早于「开始」。");
      if ((after.endsAt ?? Infinity) < now()) warn("已经过了结束时间，助手不会使用这条知识。");
      return { key: nameOf(key), before, after };
    };
  },
  save: saveKnowledge,
};

/** How far along an order is. A refund can be asked for, and withdrawn, at any stage after payment. */
const STAGES: Record<OrderState, number> = {
  unpaid: 0,
  paid: 1,
  shipped: 2,
  delivered: 3,
  completed: 4,
  cancelled: 4,
  refunded: 4,
  refunding: Number.NaN,
};

/** The given items replace the stored ones, but each keeps the fields that it does not mention. */
function mergeItems(
  items: Partial<OrderItem>[],
  stored: OrderItem[],
  titles: Map<string, string>,
): OrderItem[] {
  const unmatched = [...stored];
  return items.map((item) => {
    const at = unmatched.findIndex(({ sku, title }) => (item.sku ? sku === item.sku : title === item.title));
    const merged = { ...(at < 0 ? undefined : unmatched.splice(at, 1)[0]), ...item };
    const title = merged.title || titles.get(merged.sku ?? "") || merged.sku;
    if (!title) throw new InputProblem("订单里的商品必须有「商品名称」或「商品编码」。");
    return {
      sku: merged.sku ?? null,
      title,
      quantity: merged.quantity ?? 1,
      priceCents: merged.priceCents ?? null,
    };
  });
}

export const orderStore: Store<"orders"> = {
  async load({ db }, patches) {
    const stored = new Map(
      (
        await findOrders(
          db,
          patches.map(({ orderNo }) => orderNo),
        )
      ).map((order) => [order.orderNo, order]),
    );
    const untitled = patches.flatMap(({ items = [] }) =>
      items.flatMap(({ sku, title }) => (sku && !title ? sku : [])),
    );
    const titles = new Map((await findProducts(db, untitled)).map(({ sku, title }) => [sku, title]));

    return (patch, warn) => {
      const before = stored.get(patch.orderNo);
      const items = patch.items && mergeItems(patch.items, before?.items ?? [], titles);
      const after = overlay("orders", before, { ...patch, items });
      if (before && STAGES[after.state] < STAGES[before.state]) {
        const [from, to] = [ORDER_STATUS[before.state], ORDER_STATUS[after.state]];
        warn(`订单状态从“${from}”退回“${to}”，这份数据可能比店里的旧，请核对。`);
      }
      if (!after.customerId && !/\d{4}$/.test(after.phone?.replace(/[\s-]/g, "") ?? "")) {
        warn("订单没有手机号后四位，也没有顾客编号，顾客无法自助查询。");
      }
      return { key: patch.orderNo, before, after };
    };
  },
  save: (tx, orders, now) =>
    saveOrders(
      tx,
      orders.map((order) => ({ ...order, updatedAt: now })),
    ),
};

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
