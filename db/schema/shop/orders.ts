import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { OrderState } from "@/lib/protocol/parts";
import type { OrderItem, ShippingEvent } from "./records";

export const orders = sqliteTable(
  "orders",
  {
    orderNo: text().primaryKey(),
    state: text().$type<OrderState>().notNull(),
    placedAt: integer(),
    customerId: text(),
    recipient: text(),
    phone: text(),
    address: text(),
    items: text({ mode: "json" }).$type<OrderItem[]>().notNull(),
    paidCents: integer(),
    carrier: text(),
    trackingNo: text(),
    shippedAt: integer(),
    expectedAt: integer(),
    deliveredAt: integer(),
    afterSales: text(),
    events: text({ mode: "json" }).$type<ShippingEvent[]>().notNull(),
    updatedAt: integer().notNull(),
    demo: integer({ mode: "boolean" }).notNull().default(false),
  },
  (table) => [
    index("orders_customer").on(table.customerId, table.placedAt),
    index("orders_placed").on(table.placedAt),
    index("orders_updated").on(table.updatedAt),
  ],
);
