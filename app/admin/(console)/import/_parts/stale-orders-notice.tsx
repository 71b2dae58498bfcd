import type { ReactNode } from "react";
import { Notice } from "@/app/admin/_ui/page-parts";
import { formatTime } from "@/lib/config/time-zone";
import { staleOrders } from "@/lib/importing/stale-orders";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";

/** Shows nothing while order data is fresh. */
export async function StaleOrdersNotice(): Promise<ReactNode> {
  const shop = shopOf(getRuntime());
  const stale = await staleOrders(shop);
  if (!stale) return null;
  const age = stale.hours < 48 ? `${stale.hours} 小时` : `${Math.floor(stale.hours / 24)} 天`;
  return (
    <Notice tone="warning">
      {`订单数据已有 ${age}没有更新（上次是 ${formatTime(stale.updatedAt, shop.settings.timeZone)}），顾客查到的状态可能已经过时。请店主在“导入导出”里导入最新的订单，或检查“自动同步”。`}
    </Notice>
  );
}
