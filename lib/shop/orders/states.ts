import type { OrderState } from "@/lib/protocol/parts";

/** Each state in the shopper's words. */
export const ORDER_STATUS: Record<OrderState, string> = {
  unpaid: "待付款",
  paid: "待发货",
  shipped: "已发货",
  delivered: "已签收",
  completed: "已完成",
  cancelled: "已取消",
  refunding: "退款中",
  refunded: "已退款",
};
