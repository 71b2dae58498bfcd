// A limit that turns shoppers away must not do so unseen.

import { hasLockedAddress } from "@/db/chat/order-access";
import { DAY_MS } from "@/lib/config/time-zone";
import { createTokenBudget } from "@/lib/models/token-budget";
import { LOCKS } from "@/lib/shop/orders/look-up-order";
import type { OwnerServices } from "../services";

export async function limitWarnings({ db, chat, config: live, now }: OwnerServices): Promise<string[]> {
  const { config } = live.current();
  const isRecent = (time?: number): boolean => time !== undefined && now() - time < DAY_MS;
  const spent = await createTokenBudget(db, now).anyExhausted(config);
  return [
    !config.trustProxy &&
      isRecent(chat.proxySeenAt) &&
      "请求看起来经过了反向代理，所有顾客因此被算作同一个 IP。如果确实如此，请打开“本服务前面有 nginx 等反向代理”。",
    spent === "shop" && "今天的 token 额度已经用完，现在以基础模式回答。",
    spent === "address" && "有一个 IP 用掉了今天一半的 token 额度，从那里来的顾客现在以基础模式回答。",
    isRecent(chat.limits.requests.refusedAt) && "最近一天里，有 IP 因为请求太频繁而被暂时拒绝。",
    (await hasLockedAddress(db, LOCKS, now())) && "有一个 IP 查订单时输错太多次，从那里查订单已暂停一小时。",
  ].filter((warning) => warning !== false);
}
