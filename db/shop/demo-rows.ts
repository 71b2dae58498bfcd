import { and, eq, inArray, max, not } from "drizzle-orm";
import type { Database } from "../connection/database";
import { devices, fit, products } from "../schema/shop/catalog";
import { knowledge } from "../schema/shop/knowledge";
import { orders } from "../schema/shop/orders";
import { promotions } from "../schema/shop/promotions";
import { requestKinds } from "../schema/shop/request-kinds";
import { deleteProducts } from "./products";
import { markEdition } from "./shop-meta";

/** Whether anything of the demo is left, even if the owner's products have replaced all of its own. */
export function hasDemoRows(db: Database): Promise<boolean> {
  return db.cached("demo-rows", async () => {
    for (const table of [knowledge, devices, orders, products, promotions, requestKinds])
      if (await db.shop.select({ demo: table.demo }).from(table).where(eq(table.demo, true)).limit(1).get())
        return true;
    return false;
  });
}

export async function listDemoSkus(db: Database): Promise<string[]> {
  return (
    await db.shop.select({ sku: products.sku }).from(products).where(eq(products.demo, true)).all()
  ).map(({ sku }) => sku);
}

/** Deletes what is marked as demo. Devices that the owner's own fit rows name always stay. */
export async function deleteDemoRows(tx: Database, keepDevices: boolean): Promise<void> {
  await deleteProducts(tx, await listDemoSkus(tx));
  for (const table of [fit, knowledge, orders, promotions, requestKinds])
    await tx.shop.delete(table).where(eq(table.demo, true)).run();
  const inUse = inArray(devices.name, tx.shop.select({ device: fit.device }).from(fit));
  if (!keepDevices)
    await tx.shop
      .delete(devices)
      .where(and(eq(devices.demo, true), not(inUse)))
      .run();
  await tx.shop.update(devices).set({ demo: false }).run();
  await markEdition(tx);
}

/** When the shop last sent an order of its own; null when it never has. */
export function realOrdersUpdatedAt(db: Database): Promise<number | null> {
  return db.cached(
    "real-orders-updated",
    async () =>
      (
        await db.shop
          .select({ at: max(orders.updatedAt) })
          .from(orders)
          .where(eq(orders.demo, false))
          .get()
      )?.at ?? null,
  );
}
