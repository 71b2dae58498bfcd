import type { OrderRequest } from "@/db/chat/requests";
import { findRequest, markFiled } from "@/db/chat/requests";
import type { Database } from "@/db/connection/database";
import { formatDate } from "@/lib/config/time-zone";
import type { ProposalCard } from "@/lib/protocol/parts";
import { isSignedOwner, openOrder } from "../orders/access";
import type { Shop, Shopper } from "../shop";
import { ownCard, proposalCard } from "./cards";
import { checkEligibility } from "./eligibility";
import type { ItemChoice } from "./items";
import { chooseItems, freeItems, rivalsOf } from "./items";
import { fieldsOf, rulesOf } from "./kinds";
import { readForm } from "./read-form";

export type Outcome =
  /** `first` is true for exactly one call: the one that made the change. */
  | { status: "filed"; proposal: ProposalCard; first: boolean }
  | { status: "invalid" | "ineligible" | "missing"; message: string; field?: string };

export const MISSING: Outcome = { status: "missing", message: "没有找到这条申请，请重新发起。" };

/** The shopper's click. No tool calls this. `photos` are the ids of their uploads, and `announce` writes with the filing. */
export async function fileRequest(
  shop: Shop,
  shopper: Shopper,
  id: string,
  input: Record<string, unknown>,
  { items, photos = [] }: { items?: ItemChoice[]; photos?: string[] } = {},
  announce?: (tx: Database, proposal: ProposalCard) => Promise<void>,
): Promise<Outcome> {
  const request = await findRequest(shop.db, id);
  if (request?.conversationId !== shopper.conversationId || request.visitorId !== shopper.visitorId)
    return MISSING;
  const filed = async (current: OrderRequest, first: boolean): Promise<Outcome> => ({
    status: "filed",
    proposal: await ownCard(shop, current, shopper.conversationId),
    first,
  });
  /** A second click, even one racing the first, is answered as the first was. */
  const refuse = async (message: string): Promise<Outcome> => {
    const current = await findRequest(shop.db, id);
    if (!current) return MISSING;
    return current.state === "proposed" ? { status: "ineligible", message } : filed(current, false);
  };
  if (request.state !== "proposed") return filed(request, false);

  const order = await openOrder(shop, shopper, request.orderNo);
  if (!order) return refuse("现在查不到这笔订单，请重新查询，或联系人工客服。");
  const eligibility = await checkEligibility(shop, order, request.kind);
  if (!eligibility.eligible) return refuse(eligibility.message);
  // Whoever sends no `items` means the titles on the card, so those must still be what may be asked for.
  if (!items && request.items.some((title) => !eligibility.items.some((item) => item.title === title)))
    return refuse("这笔订单可以退换的商品有变化，请重新发起申请。");

  const rules = rulesOf(request);
  const today = formatDate(shop.now(), shop.settings.timeZone);
  const form = readForm(items ? rules.fields : fieldsOf(request), input, today);
  if ("field" in form) return { status: "invalid", ...form };
  const offered = eligibility.items.filter(
    (item) => request.lines?.some((line) => line.id === item.id) ?? true,
  );
  const lines = eligibility.items[0] ? chooseItems(offered, items, form.values.item) : null;
  if (lines && "message" in lines) return { status: "invalid", field: "items", ...lines };
  if (rules.photos === "required" && !photos[0])
    return { status: "invalid", field: "photos", message: "请至少上传一张图片。" };

  const isFree = (others: OrderRequest[]): boolean => {
    const rivals = rivalsOf(request.kind, rules, others);
    return lines ? !("message" in chooseItems(freeItems(order, rivals), lines)) : !rivals[0];
  };
  const filing = {
    values: form.values,
    lines,
    photos,
    signed: isSignedOwner(shopper, order),
    at: shop.now(),
  };
  const saved = await markFiled(shop.db, request, filing, isFree, async (tx, saved) =>
    announce?.(tx, proposalCard(shop, saved)),
  );
  return saved ? filed(saved, true) : refuse("这笔订单已经有一条同样的申请在处理中，不用重复提交。");
}
