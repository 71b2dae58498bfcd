import type { Database } from "@/db/connection/database";
import { deleteDevices } from "@/db/shop/devices";
import { deleteFit } from "@/db/shop/fit";
import { deleteKnowledge, deletePolicies } from "@/db/shop/knowledge";
import { deleteOrders } from "@/db/shop/orders";
import { deleteProducts } from "@/db/shop/products";
import { deleteSynonym, type Synonym, saveSynonym } from "@/db/shop/synonyms";
import { applyPatches } from "@/lib/importing/apply/apply-patches";
import { InputProblem } from "@/lib/importing/problems";
import type { Kind, Patches, Warn } from "@/lib/importing/types";
import type { Shop } from "@/lib/shop/types";
import { findRecord, keyOf } from "./columns";
import type { RecordKey, RecordKind, ShopRecord } from "./types";

/** Lays a patch over the stored record, inside the caller's transaction. Throws an InputProblem. */
export async function writePatch(
  shop: Shop,
  kind: RecordKind,
  patch: object,
  warn: Warn,
): Promise<{ record: ShopRecord; created: boolean }> {
  if (kind === "synonyms") {
    const record = patch as Synonym;
    const created = !(await findRecord(shop.db, kind, keyOf(kind, record)));
    await saveSynonym(shop.db, record);
    return { record, created };
  }
  const patches = [{ row: 0, patch: patch as Patches[Kind] }];
  const { rejected, sample, created } = await applyPatches(shop, kind, patches, { warn });
  if (rejected[0]) throw new InputProblem(rejected[0].reason);
  return { record: sample[0] as ShopRecord, created: created > 0 };
}

export const REMOVERS: Record<RecordKind, (tx: Database, key: RecordKey) => Promise<unknown>> = {
  products: (tx, { sku = "" }) => deleteProducts(tx, [sku]),
  devices: (tx, { name = "" }) => deleteDevices(tx, [name]),
  fit: (tx, { sku = "", device = "" }) => deleteFit(tx, [{ sku, device }]),
  policies: (tx, { question = "" }) => deletePolicies(tx, [question]),
  knowledge: (tx, { title = "", skus = "", categories = "" }) =>
    deleteKnowledge(tx, [{ title, skus: skus.split("|"), categories: categories.split("|") }]),
  orders: (tx, { orderNo = "" }) => deleteOrders(tx, [orderNo]),
  synonyms: (tx, { word = "" }) => deleteSynonym(tx, word),
};
