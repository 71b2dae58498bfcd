import type { Database } from "@/db/connection/database";
import type { Order } from "@/db/schema/shop/records";
import { saveOrders } from "@/db/shop/orders";

/** Stores a paid order that has not been dispatched. */
export function saveSampleOrder(db: Database, order: Partial<Order>) {
  const unknown = ["placedAt", "recipient", "phone", "address", "carrier", "trackingNo", "afterSales"]
    .concat("shippedAt", "expectedAt", "deliveredAt")
    .map((field) => [field, null]);
  const items = [{ sku: "T1", title: "龙井", quantity: 1, priceCents: 9900 }];
  const usual = {
    orderNo: "A1001",
    state: "paid",
    items,
    paidCents: 9900,
    events: [],
    updatedAt: 0,
    demo: false,
  };
  return db.writeShop((tx) => saveOrders(tx, [{ ...Object.fromEntries(unknown), ...usual, ...order }]));
}
