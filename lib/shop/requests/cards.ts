import { listRequestPhotos } from "@/db/chat/photos";
import { OPEN_STATES, type OrderRequest } from "@/db/chat/requests";
import type { ProposalCard, RequestState } from "@/lib/protocol/parts";
import { photoUrl } from "@/lib/protocol/photos";
import type { Shop } from "../shop";
import { describeRequest } from "./describe-request";
import { fieldsOf, rulesOf } from "./kinds";

/** Each state in the shopper's words. */
export const REQUEST_STATUS: Record<RequestState, string> = {
  proposed: "待您确认",
  filed: "已提交，等待店家处理",
  approved: "店家已同意",
  refused: "店家未同意",
  done: "店家已处理",
  withdrawn: "已撤回",
};

function outcomeOf(shop: Shop, request: OrderRequest): string | undefined {
  const last = request.decisions.at(-1);
  if (!last) return undefined;
  const { title, approved, returnsGoods } = rulesOf(request);
  const { returnAddress } = shop.settings;
  const sendBack = returnAddress
    ? [`退货地址：${returnAddress}`]
    : /地址|寄[到回至]/.test(last.note)
      ? []
      : ["寄回前请向店家确认退货地址。"];
  const sentences = {
    approved: returnsGoods ? [approved, ...sendBack] : [approved],
    refused: [`很抱歉，店家没有同意您的「${title}」申请。`],
    done: [`店家已处理完您的「${title}」申请。`],
  }[last.decision];
  return [...sentences, ...(last.note ? [`店家留言：${last.note}`] : [])].join("\n");
}

export const takesParcel = (request: OrderRequest): boolean =>
  !!rulesOf(request).returnsGoods && OPEN_STATES.includes(request.state);

/** A request as a reply stores it and staff see it in a transcript, so without what was filed. */
export function proposalCard(shop: Shop, request: OrderRequest): ProposalCard {
  const { id, kind, orderNo, terms, state, lines, values, parcel } = request;
  const { title, photos } = rulesOf(request);
  const outcome = outcomeOf(shop, request);
  const said = state === "proposed" ? values : null;
  return {
    id,
    kind,
    title,
    orderNo,
    terms,
    fields: fieldsOf(request).map((field) =>
      said?.[field.name] ? { ...field, initial: said[field.name] } : field,
    ),
    state,
    status: REQUEST_STATUS[state],
    ...(outcome && { outcome }),
    ...(lines?.[0] && { items: lines }),
    ...(photos && { photos }),
    ...((parcel || takesParcel(request)) && { parcel: parcel ?? {} }),
  };
}

/** The same for its own shopper, with what they filed. */
export async function ownCard(
  shop: Shop,
  request: OrderRequest,
  conversationId: string,
): Promise<ProposalCard> {
  const card = proposalCard(shop, request);
  if (request.state === "proposed") return card;
  const photos = (await listRequestPhotos(shop.db, request.id)).map((id) => photoUrl(conversationId, id));
  return { ...card, filed: { answers: describeRequest(request).answers, photos } };
}
