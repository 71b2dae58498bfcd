import type { RequestKind } from "@/lib/protocol/parts";
import { openOrder } from "../orders/access";
import type { Shop, Shopper } from "../types";
import { checkEligibility } from "./eligibility";

/** Whether proposing it would be refused. False for an order that this shopper has not opened, which tells nothing of it. */
export async function isRefused(
  shop: Shop,
  shopper: Shopper,
  { orderNo, kind }: { orderNo: string; kind: RequestKind },
): Promise<boolean> {
  const order = await openOrder(shop, shopper, orderNo);
  return !!order && !(await checkEligibility(shop, order, kind)).eligible;
}
