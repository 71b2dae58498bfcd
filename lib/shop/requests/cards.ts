import { listConversationRequests, type OrderRequest } from "@/db/chat/requests";
import type { ProposalCard, RequestState } from "@/lib/protocol/parts";
import type { Shop } from "../shop";
import { fieldsOf, REQUEST_KINDS } from "./kinds";

/** Each state in the shopper's words. */
export const REQUEST_STATUS: Record<RequestState, string> = {
  proposed: "待您确认",
  filed: "已提交，等待店家处理",
  approved: "店家已同意",
  refused: "店家未同意",
  done: "店家已处理",
};

function outcomeOf(shop: Shop, { kind, decisions }: OrderRequest): string | undefined {
  const last = decisions.at(-1);
  if (!last) return undefined;
  const { title, approved, returnsGoods } = REQUEST_KINDS[kind];
  const { returnAddress } = shop.settings;
  const sendBack = returnAddress ? `退货地址：${returnAddress}` : "寄回前请向店家确认退货地址。";
  const sentences = {
    approved: returnsGoods ? [approved, sendBack] : [approved],
    refused: [`很抱歉，店家没有同意您的「${title}」申请。`],
    done: [`店家已处理完您的「${title}」申请。`],
  }[last.decision];
  return [...sentences, ...(last.note ? [`店家留言：${last.note}`] : [])].join("\n");
}

/** The shopper's view of a request. Cards are stored and shown to models, so none holds what was filled in. */
export function proposalCard(shop: Shop, request: OrderRequest): ProposalCard {
  const { id, kind, orderNo, terms, items, state } = request;
  const outcome = outcomeOf(shop, request);
  return {
    id,
    kind,
    title: REQUEST_KINDS[kind].title,
    orderNo,
    terms,
    fields: fieldsOf(kind, items),
    state,
    status: REQUEST_STATUS[state],
    ...(outcome && { outcome }),
  };
}

/** Every proposal of a conversation, in its present state. */
export async function proposalCards(shop: Shop, conversationId: string): Promise<ProposalCard[]> {
  return (await listConversationRequests(shop.db, conversationId)).map((request) =>
    proposalCard(shop, request),
  );
}
