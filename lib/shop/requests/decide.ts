import { changeRequest, type Decision, findRequest } from "@/db/chat/requests";
import type { ProposalCard, RequestState } from "@/lib/protocol/parts";
import type { Shop } from "../shop";
import { proposalCard } from "./cards";

/** What the owner may do with a request in each state. */
export const NEXT_DECISIONS: Record<RequestState, Decision["decision"][]> = {
  proposed: [],
  filed: ["approved", "refused", "done"],
  approved: ["done", "refused"],
  refused: [],
  done: [],
  withdrawn: [],
};

export type Deciding =
  /** `conversationId` is null when the shopper has deleted the conversation. */
  | { status: "decided"; proposal: ProposalCard; visitorId: string; conversationId: string | null }
  | { status: "refused-change"; message: string };

/**
 * Records the owner's answer and who gave it, if the request is still in the state that they had `seen`.
 * The order itself changes only when the shop sends it again.
 */
export async function decideRequest(
  shop: Shop,
  id: string,
  { decision, note, by, seen }: Omit<Decision, "at"> & { seen: RequestState },
): Promise<Deciding> {
  const request = await findRequest(shop.db, id);
  if (!request || request.state === "proposed") {
    return { status: "refused-change", message: "没有找到这条申请，它可能已被删除。" };
  }
  if (request.state === "withdrawn") return { status: "refused-change", message: "顾客已经撤回了这条申请。" };
  const updatedAt = shop.now();
  const decisions = [...request.decisions, { decision, note: note.trim(), by, at: updatedAt }];
  const decided =
    request.state === seen && NEXT_DECISIONS[seen].includes(decision)
      ? await changeRequest(shop.db, request, { state: decision, decisions, updatedAt })
      : null;
  if (!decided) return { status: "refused-change", message: "这条申请已经有人处理过了，请刷新后查看。" };
  const { visitorId, conversationId } = decided;
  return { status: "decided", proposal: proposalCard(shop, decided), visitorId, conversationId };
}
