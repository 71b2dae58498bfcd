// What a shopper may do to a request after filing it, from any of their conversations. Only a click calls these.
import { changeRequest, findRequest, listVisitorRequests, type OrderRequest } from "@/db/chat/requests";
import type { Parcel } from "@/lib/protocol/parts";
import type { Shop, Shopper } from "../shop";
import { ownCard, takesParcel } from "./cards";
import { MISSING, type Outcome } from "./file-request";

/** The shopper's filed requests, the last changed first. */
export async function ownRequests(
  { db }: Shop,
  { visitorId }: Pick<Shopper, "visitorId">,
): Promise<OrderRequest[]> {
  return (await listVisitorRequests(db, visitorId))
    .filter(({ state }) => state !== "proposed")
    .sort((a, b) => (b.updatedAt ?? 0) - (a.updatedAt ?? 0));
}

async function findOwn(shop: Shop, shopper: Shopper, id: string): Promise<OrderRequest | undefined> {
  const request = await findRequest(shop.db, id);
  return request?.visitorId === shopper.visitorId && request.state !== "proposed" ? request : undefined;
}

export async function withdrawRequest(shop: Shop, shopper: Shopper, id: string): Promise<Outcome> {
  const request = await findOwn(shop, shopper, id);
  if (!request) return MISSING;
  const changed =
    request.state === "filed" &&
    (await changeRequest(shop.db, request, { state: "withdrawn", updatedAt: shop.now() }));
  const current = changed || (await findOwn(shop, shopper, id));
  return current?.state === "withdrawn"
    ? { status: "filed", proposal: await ownCard(shop, current, shopper.conversationId), first: !!changed }
    : { status: "ineligible", message: "店家已经答复了这条申请，不能再撤回。如有变化，请联系人工客服。" };
}

export async function addParcel(shop: Shop, shopper: Shopper, id: string, typed: Parcel): Promise<Outcome> {
  const request = await findOwn(shop, shopper, id);
  if (!request) return MISSING;
  const trackingNo = typed.trackingNo.normalize("NFKC").replace(/\s/g, "").toUpperCase();
  if (!/^[A-Z\d-]{8,32}$/.test(trackingNo) || !/\d{5}/.test(trackingNo))
    return {
      status: "invalid",
      field: "trackingNo",
      message: "快递单号应是 8 到 32 位的字母和数字，请核对。",
    };
  const parcel = { carrier: typed.carrier || undefined, trackingNo };
  const changed =
    takesParcel(request) && (await changeRequest(shop.db, request, { parcel, updatedAt: shop.now() }));
  if (!changed) return { status: "ineligible", message: "这条申请现在不需要填写快递单号。" };
  const first = JSON.stringify(request.parcel) !== JSON.stringify(parcel);
  return { status: "filed", proposal: await ownCard(shop, changed, shopper.conversationId), first };
}
