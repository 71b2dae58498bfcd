import { isDeepStrictEqual } from "node:util";
import type { Database } from "@/db/connection/database";
import type { Product, Records } from "@/db/schema/shop/records";
import { findProducts } from "@/db/shop/products";
import type { Shop } from "@/lib/shop/shop";
import { rejectionAt, rejectionFrom } from "../problems";
import { productPages } from "../record-pages";
import { describePlace } from "../table/places";
import type { Counts, ImportOptions, Kind, Numbered, Patches, Rejection, Warn } from "../types";
import { promotionStore } from "./promotion-store";
import { deviceStore, fitStore, knowledgeStore, orderStore, policyStore, productStore } from "./stores";
import type { Merged, Store, Update } from "./types";

/** The listed products whose SKUs are not among these. */
async function findAbsentProducts(db: Database, skus: Set<string>): Promise<Product[]> {
  const absent: Product[] = [];
  for await (const page of productPages(db))
    absent.push(...page.filter(({ sku, listed }) => listed && !skus.has(sku)));
  return absent;
}

const STORES: { [K in Kind]: Store<K> } = {
  products: productStore,
  orders: orderStore,
  devices: deviceStore,
  fit: fitStore,
  policies: policyStore,
  knowledge: knowledgeStore,
  promotions: promotionStore,
};
const BATCH = 4000;
const SAMPLE = 8;

export const NO_CHANGES: Counts = { created: 0, updated: 0, unchanged: 0, delisted: 0 };

export interface ApplyOptions
  extends Pick<ImportOptions, "dryRun" | "skipInvalid" | "demo" | "onProgress" | "steward"> {
  /** Products only: every SKU that is still on sale. The others are delisted. */
  wholeCatalog?: Set<string>;
  /** Products only: SKUs to delist. */
  delist?: string[];
  warn?: Warn;
}

export interface Applied<K extends Kind> extends Counts {
  /** False when a rejection kept everything out. */
  accepted: boolean;
  rejected: Rejection[];
  sample: Records[K][];
  /** Every stored record that the patches name or delist, changed or not. */
  updates: Update<K>[];
}

async function mergeAll<K extends Kind>(
  shop: Shop,
  kind: K,
  patches: Numbered<Patches[K]>[],
  { warn, onProgress }: ApplyOptions,
) {
  const merged = new Map<string, Merged<K> & Numbered<Patches[K]>>();
  const rejected: Rejection[] = [];
  for (let done = 0; done < patches.length; done += BATCH) {
    onProgress?.({ stage: "checking", done, total: patches.length });
    const batch = patches.slice(done, done + BATCH);
    const merge = await STORES[kind].load(
      shop,
      batch.map(({ patch }) => patch),
    );
    for (const { row, patch } of batch) {
      try {
        const change = merge(patch, (message) => warn?.(message, row));
        const earlier = merged.get(change.key);
        if (!earlier) merged.set(change.key, { ...change, row, patch });
        else if (isDeepStrictEqual(earlier.after, change.after))
          warn?.("与前面的一行完全相同，只导入一次。", row);
        else
          rejected.push(
            rejectionAt(
              row,
              `与${describePlace(earlier.row)}重复（${change.key.replace("\n", "、")}），内容却不同。请只保留一行。`,
            ),
          );
      } catch (error) {
        rejected.push(rejectionFrom(error, row));
      }
    }
  }
  return { changes: [...merged.values()], rejected };
}

async function applyIn<K extends Kind>(
  shop: Shop,
  kind: K,
  patches: Numbered<Patches[K]>[],
  options: ApplyOptions,
): Promise<Applied<K>> {
  const { changes, rejected } = await mergeAll(shop, kind, patches, options);
  const sample = changes.slice(0, SAMPLE).map(({ after }) => after);
  if (rejected.length > 0 && !options.skipInvalid)
    return { ...NO_CHANGES, accepted: false, rejected, sample, updates: [] };

  const changed = new Set(changes.filter(({ before, after }) => !isDeepStrictEqual(before, after)));
  // A row that repeats the demo stays demo, so that importing an export changes nothing. But a device
  // or policy in a file of the owner's own making is theirs, and must outlive the demo.
  const adopts = changed.size > 0 && ["devices", "policies", "knowledge", "promotions"].includes(kind);
  // An order sent again is fresh, even if nothing in it has changed.
  const toSave = changes.filter(
    (change) => changed.has(change) || (change.after.demo ? adopts : kind === "orders" && !options.steward),
  );
  const leaving = options.wholeCatalog
    ? await findAbsentProducts(shop.db, options.wholeCatalog)
    : (await findProducts(shop.db, options.delist ?? [])).filter(({ listed }) => listed);
  const absent = leaving.map((before) => ({ key: before.sku, before, after: { ...before, listed: false } }));
  const isAllowed = (await options.steward?.(shop.db, changes, leaving)) ?? true;
  if (isAllowed && !options.dryRun) {
    for (let done = 0; done < toSave.length; done += BATCH) {
      options.onProgress?.({ stage: "writing", done, total: toSave.length });
      const records = toSave
        .slice(done, done + BATCH)
        .map(({ after }) => ({ ...after, demo: options.demo ?? false }));
      await STORES[kind].save(shop.db, records, shop.now());
    }
    await productStore.save(
      shop.db,
      absent.map(({ after }) => after),
      shop.now(),
    );
  }
  const created = changes.filter(({ before }) => !before).length;
  const counts = {
    created,
    updated: changed.size - created,
    unchanged: changes.length - changed.size,
    delisted: absent.length,
  };
  const updates = [...changes.filter(({ before }) => before), ...absent] as Update<K>[];
  return { ...counts, accepted: true, rejected, sample, updates };
}

/**
 * Updates records by key, all or nothing, leaving absent fields alone. Every patch is checked before the
 * first write, so this is safe inside a caller's own transaction.
 */
export function applyPatches<K extends Kind>(
  shop: Shop,
  kind: K,
  patches: Numbered<Patches[K]>[],
  options: ApplyOptions = {},
): Promise<Applied<K>> {
  const apply = (db: Database) => applyIn({ ...shop, db }, kind, patches, options);
  return options.dryRun ? apply(shop.db) : shop.db.writeShop(apply);
}
