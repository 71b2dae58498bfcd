import { addMessage, tellVisitor } from "@/db/chat/messages";
import type { Parcel } from "@/lib/protocol/parts";
import { decideRequest } from "@/lib/shop/requests/decide";
import type { Outcome } from "@/lib/shop/requests/file-request";
import { fileRequest } from "@/lib/shop/requests/file-request";
import { addParcel, withdrawRequest } from "@/lib/shop/requests/follow-up";
import { type Shopper, shopOf } from "@/lib/shop/shop";
import { requestAlert } from "./alerts/events";
import type { ChatServices } from "./services";
import { WORDING } from "./wording";

/** Files a proposal that its shopper has confirmed, and alerts the staff the first time. */
export async function confirmProposal(
  services: ChatServices,
  shopper: Shopper,
  id: string,
  values: Record<string, string>,
  more?: Parameters<typeof fileRequest>[4],
): ReturnType<typeof fileRequest> {
  const { conversationId } = shopper;
  return fileRequest(shopOf(services), shopper, id, values, more, (tx, proposal) => {
    const at = services.now();
    const alert = requestAlert(services.config.current().config, conversationId, proposal, at);
    return addMessage(
      tx,
      { conversationId, author: "system", text: WORDING.requestNews(proposal), at },
      alert,
    );
  });
}

/** Withdraws a request or, with `parcel`, says how its goods went back. The conversation keeps a line of it. */
export async function followUpRequest(
  services: ChatServices,
  shopper: Shopper,
  id: string,
  parcel?: Parcel,
): Promise<Outcome> {
  const shop = shopOf(services);
  const result = await (parcel ? addParcel(shop, shopper, id, parcel) : withdrawRequest(shop, shopper, id));
  if (result.status === "filed" && result.first) {
    const text = (parcel ? WORDING.parcelNews : WORDING.requestNews)(result.proposal);
    await addMessage(services.db, {
      conversationId: shopper.conversationId,
      author: "system",
      text,
      at: services.now(),
    });
  }
  return result;
}

/** Decides a request, and tells the shopper in the conversation that it came from, or in another if that is gone. */
export async function answerRequest(
  services: ChatServices,
  id: string,
  answer: Parameters<typeof decideRequest>[2],
): ReturnType<typeof decideRequest> {
  const result = await decideRequest(shopOf(services), id, answer);
  if (result.status === "decided") {
    const { visitorId, conversationId, proposal } = result;
    await tellVisitor(
      services.db,
      { visitorId, conversationId, title: WORDING.requestNewsTitle(proposal) },
      { author: "system", text: WORDING.requestNews(proposal), at: services.now() },
    );
  }
  return result;
}
