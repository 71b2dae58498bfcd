import { randomUUID } from "node:crypto";
import { saveProposal } from "@/db/chat/requests";
import type { RequestRules } from "@/db/schema/chat/records";
import type { ProposalCard, RequestKind } from "@/lib/protocol/parts";
import { openOrder } from "../orders/access";
import type { Shop, Shopper } from "../shop";
import { proposalCard } from "./cards";
import { checkEligibility } from "./eligibility";
import { isBuiltIn, rulesFor } from "./kinds";
import type { Told } from "./prefill";
import { prefillItems, prefillValues } from "./prefill";

/** Whether proposing it would be refused. False for an order that this shopper has not opened, which tells nothing of it. */
export async function isRefused(
  shop: Shop,
  shopper: Shopper,
  { orderNo, kind }: { orderNo: string; kind: RequestKind },
): Promise<boolean> {
  const order = await openOrder(shop, shopper, orderNo);
  return !!order && !(await checkEligibility(shop, order, kind)).eligible;
}

export type Proposing =
  { status: "proposed"; proposal: ProposalCard } | { status: "ineligible" | "unverified"; message: string };

/** Makes the card for a request. The owner sees nothing until the shopper files it. */
export async function proposeOrderChange(
  shop: Shop,
  shopper: Shopper,
  { orderNo, kind, said = { texts: [] } }: { orderNo: string; kind: RequestKind; said?: Told },
): Promise<Proposing> {
  const order = await openOrder(shop, shopper, orderNo);
  if (!order)
    return { status: "unverified", message: "请先提供订单号和收货手机号的后四位，核对之后才能申请。" };
  const eligibility = await checkEligibility(shop, order, kind);
  if (!eligibility.eligible) return { status: "ineligible", message: eligibility.message };
  const rules = (await rulesFor(shop, kind)) as RequestRules;
  const request = await saveProposal(shop.db, {
    id: randomUUID(),
    visitorId: shopper.visitorId,
    conversationId: shopper.conversationId,
    orderNo: order.orderNo,
    kind,
    terms: eligibility.terms,
    items: rules.returnsGoods ? [...new Set(eligibility.items.map(({ title }) => title))] : [],
    lines: rules.byItem ? prefillItems(shop, eligibility.items, said, kind === "cancel") : null,
    rules: isBuiltIn(kind) ? null : rules,
    values: prefillValues(shop, rules.fields, said),
    proposedAt: shop.now(),
  });
  return { status: "proposed", proposal: proposalCard(shop, request) };
}
