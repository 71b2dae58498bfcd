import type { RequestKind } from "@/lib/protocol/parts";
import type { ProductQuery } from "../shop/product-query";

/** What a button does: a search that is already understood, or a tool's call. */
export type Action = { search: ProductQuery } | { tool: string; input: Record<string, unknown> };

export interface Button {
  /** Also the message that pressing it sends. */
  label: string;
  action: Action;
}

export interface BasketLine {
  sku: string;
  quantity: number;
  /** The shopper has picked this size or colour. */
  chosen?: boolean;
}

/** What the shopper has said towards a request's form. */
export interface RequestDraft {
  /** Each a title or a SKU, with ×2 for several. */
  items?: string[];
  /** Each as 栏目：内容. */
  details?: string[];
}

/** What the last reply asked for, and what waits on the answer. */
export type Awaiting =
  | { answer: "device"; action?: Action }
  /** Which size or colour of `sku` the shopper wants to buy, among these goods. */
  | { answer: "variant"; sku: string; basket: BasketLine[] }
  | { answer: "order"; request?: RequestKind; draft?: RequestDraft }
  | { answer: "confirmation"; request?: RequestKind }
  | { answer: "need" };

/** What a conversation has established. It is data, so shortening the history cannot lose it. Only `nextState` makes one. */
export type ConversationState = Readonly<{
  device?: string;
  /** The search under way. Its `after` lists what it has shown. */
  search?: ProductQuery;
  /** The last row of cards, for 第二个. */
  shown?: string[];
  /** The product under discussion, for 这个. */
  focus?: string;
  /** The product whose page the shopper was last on. */
  pageSku?: string;
  /** Recently looked-up products, newest last. */
  seen?: string[];
  /** What the last look-up was about, which is what 那这个呢 carries on with. */
  topic?: "shopping" | "fit" | "kit" | "quote" | "service";
  /** The last kit, as `build_kit` was asked for it, for 再便宜点. */
  kit?: { input?: Record<string, unknown>; totalCents: number };
  /** The goods last quoted, for 再加一个, and the product that was offered to reach a promotion. */
  basket?: BasketLine[];
  topUp?: string;
  /** The order under discussion, verified or not. */
  orderNo?: string;
  /** The last four digits that the shopper typed. */
  phoneLast4?: string;
  awaiting?: Awaiting;
  /** The buttons under the last reply. */
  buttons?: Button[];
  /** How many compressions there had been when a fresh conversation was last offered. */
  freshStartOfferedAt?: number;
}>;
