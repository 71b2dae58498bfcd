import type { z } from "zod";
import type { Database } from "@/db/connection/database";
import { deleteDevices, deleteFit } from "@/db/shop/fit";
import { deleteKnowledge, deletePolicies } from "@/db/shop/knowledge";
import { deleteOrders } from "@/db/shop/orders";
import { deleteProducts, setStock } from "@/db/shop/products";
import { deletePromotions } from "@/db/shop/promotions";
import type { Shop } from "@/lib/shop/shop";
import { applyPatches } from "../apply/apply-patches";
import { collectWarnings, describeWarning } from "../problems";
import type { Kind, Patches, Rejection } from "../types";
import type { Batch, SyncKind, syncResultSchema } from "./schemas";

async function untrackStock(tx: Database, skus: string[]): Promise<number> {
  return (
    skus.length -
    (
      await setStock(
        tx,
        skus.map((sku) => ({ sku, stock: null })),
      )
    ).length
  );
}

const TARGETS: {
  [K in SyncKind]: { kind: Kind; remove(tx: Database, keys: Batch<K>["delete"]): Promise<number> };
} = {
  products: { kind: "products", remove: deleteProducts },
  stock: { kind: "products", remove: untrackStock },
  devices: { kind: "devices", remove: deleteDevices },
  fit: { kind: "fit", remove: deleteFit },
  orders: { kind: "orders", remove: deleteOrders },
  policies: { kind: "policies", remove: deletePolicies },
  knowledge: { kind: "knowledge", remove: deleteKnowledge },
  promotions: { kind: "promotions", remove: deletePromotions },
};

/** Upserts by the importer's own rules and then deletes, all or nothing. */
export function applyBatch<K extends SyncKind>(
  shop: Shop,
  name: K,
  batch: Batch<K>,
): Promise<z.infer<typeof syncResultSchema> | { rejected: Rejection[] }> {
  const { kind, remove } = TARGETS[name];
  const patches = batch.upsert.map((patch, index) => ({ row: index + 1, patch: patch as Patches[Kind] }));
  const warnings = collectWarnings();
  return shop.db.writeShop(async (db) => {
    const { accepted, rejected, created, updated, unchanged } = await applyPatches(
      { ...shop, db },
      kind,
      patches,
      { warn: warnings.warn },
    );
    if (!accepted) return { rejected };
    return {
      created,
      updated,
      unchanged,
      deleted: await remove(db, batch.delete),
      warnings: warnings.list().map(describeWarning),
    };
  });
}
