import { addMessage, tellVisitor } from "@/db/chat/messages";
import { type Runtime, shopOf } from "@/lib/server/runtime/runtime";
import { decideRequest } from "@/lib/shop/requests/decide";
import { fileRequest } from "@/lib/shop/requests/file-request";
import type { Shopper } from "@/lib/shop/types";
import { requestAlert } from "./alerts/events";
import { WORDING } from "./wording";

/** Files a proposal that its shopper has confirmed, and alerts the staff the first time. */
export async function confirmProposal(
  runtime: Runtime,
  shopper: Shopper,
  id: string,
  values: Record<string, string>,
): ReturnType<typeof fileRequest> {
  const result = await fileRequest(shopOf(runtime), shopper, id, values);
  if (result.status === "filed" && result.first) {
    const { conversationId } = shopper;
    const at = runtime.now();
    const alert = requestAlert(runtime.config.current().config, conversationId, result.proposal, at);
    await addMessage(
      runtime.db,
      { conversationId, author: "system", text: WORDING.requestNews(result.proposal), at },
      alert,
    );
  }
  return result;
}

/** Decides a request, and tells the shopper in the conversation that it came from, or in another if that is gone. */
export async function answerRequest(
  runtime: Runtime,
  id: string,
  answer: Parameters<typeof decideRequest>[2],
): ReturnType<typeof decideRequest> {
  const result = await decideRequest(shopOf(runtime), id, answer);
  if (result.status === "decided") {
    const { visitorId, conversationId, proposal } = result;
    await tellVisitor(
      runtime.db,
      { visitorId, conversationId, title: WORDING.requestNewsTitle(proposal) },
      { author: "system", text: WORDING.requestNews(proposal), at: runtime.now() },
    );
  }
  return result;
}
