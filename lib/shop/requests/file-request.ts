import { findRequest, markFiled } from "@/db/chat/requests";
import type { ProposalCard } from "@/lib/protocol/parts";
import { isSignedOwner, openOrder } from "../orders/access";
import type { Shop, Shopper } from "../shop";
import { proposalCard } from "./cards";
import { checkEligibility } from "./eligibility";
import { fieldsOf } from "./kinds";
import { readForm } from "./read-form";

export type Filing =
  /** `first` is true for exactly one call: the one after which the owner should be alerted. */
  | { status: "filed"; proposal: ProposalCard; first: boolean }
  | { status: "invalid" | "ineligible" | "missing"; message: string; field?: string };

const MISSING: Filing = { status: "missing", message: "没有找到这条申请，请重新发起。" };

/** The shopper's click. No tool calls this. */
export async function fileRequest(
  shop: Shop,
  shopper: Shopper,
  id: string,
  input: Record<string, unknown>,
): Promise<Filing> {
  const request = await findRequest(shop.db, id);
  if (request?.conversationId !== shopper.conversationId || request.visitorId !== shopper.visitorId)
    return MISSING;

  /** A second click, even one racing the first, is answered as the first was. */
  const refuse = async (message: string): Promise<Filing> => {
    const current = await findRequest(shop.db, id);
    if (!current) return MISSING;
    if (current.state === "proposed") return { status: "ineligible", message };
    return { status: "filed", proposal: proposalCard(shop, current), first: false };
  };
  if (request.state !== "proposed")
    return { status: "filed", proposal: proposalCard(shop, request), first: false };

  const order = await openOrder(shop, shopper, request.orderNo);
  if (!order) return refuse("现在查不到这笔订单，请重新查询，或联系人工客服。");
  const eligibility = await checkEligibility(shop, order, request.kind);
  if (!eligibility.eligible) return refuse(eligibility.message);
  if (request.items.some((item) => !eligibility.items.includes(item))) {
    return refuse("这笔订单可以退换的商品有变化，请重新发起申请。");
  }
  const form = readForm(fieldsOf(request.kind, request.items), input);
  if ("field" in form) return { status: "invalid", ...form };

  const signed = isSignedOwner(shopper, order);
  const filed = await markFiled(shop.db, request, { values: form.values, signed, filedAt: shop.now() });
  if (!filed) return refuse("这笔订单已经有一条同样的申请在处理中，不用重复提交。");
  return { status: "filed", proposal: proposalCard(shop, filed), first: true };
}
