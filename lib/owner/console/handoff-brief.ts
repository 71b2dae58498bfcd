// What staff need to know as they pick a conversation up. Code writes it, so it is there at once and needs no model.
import { findVisitorOf } from "@/db/chat/conversations";
import { readHistory } from "@/db/chat/history";
import { pressedAction } from "@/lib/agent/read/commands";
import { requestLine } from "@/lib/agent/tools/get-requests";
import type { ChatMessage } from "@/lib/protocol/messages";
import { clip } from "@/lib/protocol/text";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { formatYuan } from "@/lib/shop/money";
import { ownOrderCards } from "@/lib/shop/orders/look-up-order";
import { payableOf } from "@/lib/shop/promotions/pricing";
import { ownRequests } from "@/lib/shop/requests/follow-up";
import type { Shop, Shopper } from "@/lib/shop/shop";
import { maskText } from "./masking";

const MOST = { questions: 3, products: 4, requests: 2 };

/** The conversation's shopper, so that staff tools see exactly the orders that the shopper has opened. */
export async function shopperIn({ db }: Shop, conversationId: string): Promise<Shopper | undefined> {
  const visitor = await findVisitorOf(db, conversationId);
  return (
    visitor && { visitorId: visitor.id, customerId: visitor.customerId, conversationId, clientAddress: "" }
  );
}

function skusShownIn({ parts }: ChatMessage): string[] {
  return parts
    .flatMap((part): { sku: string }[] => {
      if (part.type === "data-products" || part.type === "data-compare") return part.data.products;
      return part.type === "data-kit" ? part.data.items : part.type === "data-quote" ? part.data.lines : [];
    })
    .map(({ sku }) => sku);
}

/** Rows of a label and its lines. Personal details are masked. */
export async function briefFor(
  shop: Shop,
  conversationId: string,
  messages: ChatMessage[],
  reason?: string,
): Promise<{ label: string; lines: string[] }[]> {
  const shopper = await shopperIn(shop, conversationId);
  if (!shopper) return [];
  const { state, summary, messages: past } = await readHistory(shop.db, conversationId);
  const asked = past.flatMap(({ author, text }) =>
    author === "shopper" && !pressedAction(text, [], {}) ? clip(text, 40) : [],
  );
  const order = (await ownOrderCards(shop, shopper)).find(({ orderNo }) => orderNo === state.orderNo);
  const requests = (await ownRequests(shop, shopper)).slice(0, MOST.requests);
  const skus = [...new Set([state.pageSku ?? [], ...messages.toReversed().map(skusShownIn)].flat())];
  const cards = await cardsFor(shop, skus.slice(0, MOST.products));
  const questions = asked.slice(-MOST.questions).join(" → ");
  const rows = {
    原因: [reason && !reason.endsWith("转人工") && !questions.includes(reason) && reason],
    此前: [summary && clip(summary, 120)],
    问过: [questions],
    机型: [state.device],
    订单: [
      order
        ? `${order.orderNo} ${order.status}：${order.items.map(({ title, quantity }) => `${title} ×${quantity}`).join("、")}`
        : state.orderNo && `${state.orderNo}（未通过核对）`,
    ],
    申请: requests.map(requestLine),
    看过: [cards.map((card) => `${clip(card.title, 20)} ${formatYuan(payableOf(card))}`).join("、")],
  };
  const keep = [state.orderNo ?? "", ...requests.map(({ orderNo }) => orderNo)];
  return Object.entries(rows)
    .map(([label, lines]) => ({ label, lines: lines.flatMap((line) => (line ? maskText(line, keep) : [])) }))
    .filter(({ lines }) => lines[0]);
}
