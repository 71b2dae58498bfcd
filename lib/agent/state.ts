// The one place where a conversation's state changes: from what happened, never from what was guessed.

import type {
  Awaiting,
  BasketLine,
  Button,
  ConversationState,
  RequestDraft,
} from "@/db/schema/chat/conversation-state";
import type { ProductQuery } from "@/db/schema/shop/product-query";
import type { RequestKind } from "@/lib/protocol/parts";

const SEEN_PRODUCTS = 30;
const MOST_PASSED = 200;

export type Happening =
  /** What came with the message. `pageSku` is null on the page of a product that is not on sale. */
  | { type: "heard"; pageSku?: string | null; pageOrderNo?: string; orderNo?: string; phoneLast4?: string }
  | { type: "device-given"; device: string }
  | { type: "seen"; skus: string[] }
  | { type: "searched"; query: ProductQuery; skus: string[] }
  | { type: "shown"; skus: string[] }
  | { type: "looked-at"; sku: string }
  /** The shopper turned to something that the shop does not sell. */
  | { type: "not-found" }
  | { type: "fit-checked"; sku: string; device: string }
  | { type: "kit-built"; input: Record<string, unknown>; device: string; skus: string[]; totalCents: number }
  | { type: "quoted"; basket: BasketLine[]; topUp?: string }
  | { type: "rule-given" }
  | { type: "order-asked"; orderNo?: string; request?: RequestKind; draft?: RequestDraft }
  | { type: "order-opened"; orderNo: string; proposed?: RequestKind }
  | { type: "asked"; awaiting: Awaiting; search?: ProductQuery }
  | { type: "replied"; buttons: Button[]; freshStartOfferedAt?: number }
  | { type: "restarted" };

const showing = (skus: string[], singled = skus.length === 1): ConversationState => ({
  shown: skus,
  focus: singled ? skus[0] : undefined,
  topic: "shopping",
  awaiting: undefined,
});

function changesOf(state: ConversationState, event: Happening): ConversationState {
  switch (event.type) {
    case "heard": {
      const pageSku = event.pageSku ?? undefined;
      const arrived = event.pageSku === null || (pageSku && pageSku !== state.pageSku);
      return {
        pageSku,
        ...(arrived && { focus: pageSku }),
        orderNo: event.orderNo ?? state.orderNo ?? event.pageOrderNo,
        phoneLast4: event.phoneLast4 ?? state.phoneLast4,
      };
    }
    case "device-given":
      return { device: event.device };
    case "seen":
      return {
        seen: [...(state.seen ?? []).filter((sku) => !event.skus.includes(sku)), ...event.skus].slice(
          -SEEN_PRODUCTS,
        ),
      };
    case "searched": {
      const { query, skus } = event;
      const search = {
        ...query,
        limit: undefined,
        after: [...(query.after ?? []), ...skus].slice(-MOST_PASSED),
      };
      const ordered = !!query.order || query.sort === "cheapest" || query.sort === "dearest";
      const singled = skus.length === 1 || ordered || !!query.words?.some((word) => /\d/.test(word));
      return { search, device: query.device, ...((skus[0] || !query.after) && showing(skus, singled)) };
    }
    case "shown":
      return showing(event.skus);
    case "looked-at":
      return { focus: event.sku, topic: "shopping", awaiting: undefined };
    case "not-found":
      return { ...showing([]), search: undefined };
    case "fit-checked":
      return { device: state.device ?? event.device, focus: event.sku, topic: "fit", awaiting: undefined };
    case "kit-built": {
      const { input, totalCents, device, skus } = event;
      return { ...showing(skus, false), topic: "kit", kit: { input, totalCents }, device, search: undefined };
    }
    case "quoted": {
      const { basket, topUp } = event;
      return { basket, topUp, focus: basket.at(-1)?.sku, topic: "quote", awaiting: undefined };
    }
    case "rule-given":
      return { topic: "service" };
    case "order-asked": {
      const { request, draft } =
        !event.request && state.awaiting?.answer === "order" ? state.awaiting : event;
      return { orderNo: event.orderNo, awaiting: { answer: "order", request, draft }, topic: "service" };
    }
    case "order-opened":
      return {
        orderNo: event.orderNo,
        awaiting: event.proposed ? { answer: "confirmation", request: event.proposed } : undefined,
        topic: "service",
      };
    case "asked":
      return { awaiting: event.awaiting, ...(event.search && { search: event.search }) };
    case "replied":
      return {
        buttons: event.buttons,
        freshStartOfferedAt: event.freshStartOfferedAt ?? state.freshStartOfferedAt,
      };
    case "restarted":
      return {};
  }
}

export const nextState = (state: ConversationState, event: Happening): ConversationState =>
  event.type === "restarted" ? {} : { ...state, ...changesOf(state, event) };

/** What 这个 means: the product last singled out, else the page's, else the first card. */
export const subjectOf = ({ focus, pageSku, shown }: ConversationState): string | undefined =>
  focus ?? pageSku ?? shown?.[0];
