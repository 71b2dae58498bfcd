import type { OrderItem } from "@/db/schema/shop/records";
import { findOrders, saveOrders } from "@/db/shop/orders";
import { findProducts } from "@/db/shop/products";
import type { OrderState } from "@/lib/protocol/parts";
import { ORDER_STATUS } from "@/lib/shop/orders/states";
import { InputProblem } from "../problems";
import { overlay } from "./overlay";
import type { Store } from "./types";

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
