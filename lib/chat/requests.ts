import { addMessage, tellVisitor } from "@/db/chat/messages";
import { decideRequest } from "@/lib/shop/requests/decide";
import { fileRequest } from "@/lib/shop/requests/file-request";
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
): ReturnType<typeof fileRequest> {
  const result = await fileRequest(shopOf(services), shopper, id, values);
  if (result.status === "filed" && result.first) {
    const { conversationId } = shopper;
    const at = services.now();
    const alert = requestAlert(services.config.current().config, conversationId, result.proposal, at);
    await addMessage(
      services.db,
      { conversationId, author: "system", text: WORDING.requestNews(result.proposal), at },
      alert,
    );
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
