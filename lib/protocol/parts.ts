// What a shopper's screen is made of: the `data-*` parts of the reply stream. Money is integer cents
// and times are milliseconds since 1970. Outside programs read these shapes, so fields are only added.

export type FitVerdict = "fits" | "conditional" | "no" | "unknown";

export interface FitCard {
  sku: string;
  title: string;
  device: string;
  verdict: FitVerdict;
  /** The owner's own note, or an empty string. */
  note: string;
}

/** One SKU as it can be bought now. */
export interface Offer {
  sku: string;
  /** The sale price while a sale runs. */
  priceCents: number;
  /** The usual price, present only while a sale runs. */
  listPriceCents?: number;
  /** 到手价: what one unit costs after promotions. Absent when none lowers it. */
  finalPriceCents?: number;
  /** The names of the promotions behind `finalPriceCents`. */
  promotions?: string[];
  inStock: boolean;
  url: string | null;
  imageUrl: string | null;
  platformId: string | null;
}

export interface ProductCard extends Offer {
  title: string;
  /** Every listed size or colour, this one included; absent when there is no choice. One has a `fit` only where its note differs. */
  variants?: (Offer & { label: string; fit?: ProductCard["fit"] })[];
  fit?: Pick<FitCard, "device" | "verdict" | "note">;
  /** Why it is shown, from the shop's data. */
  reason?: string;
}

export interface ProductRow {
  products: ProductCard[];
  /** Present when nothing met every condition: says which failed, and `products` are the nearest. */
  nearest?: string;
  /** Further matches exist; the message 查看更多 asks for them. */
  hasMore?: boolean;
}

export interface Comparison {
  products: ProductCard[];
  /** `values` holds one entry for each product. */
  rows: { label: string; values: string[]; differs: boolean }[];
}

/** What the best combination of promotions makes of some goods. */
export interface Deal {
  /** In the order in which they are applied. `code` is what to enter at the checkout. */
  discounts: { name: string; cents: number; code?: string }[];
  /** Gifts and free shipping. */
  perks: { name: string; note?: string; code?: string }[];
  /** For the goods, without postage. */
  totalCents: number;
}

/** `priceCents` is for one unit, before promotions. */
export interface QuoteLine extends Offer {
  title: string;
  quantity: number;
}

export interface Quote extends Deal {
  lines: QuoteLine[];
  /** 凑单: the nearest promotion that is not reached, and a product that reaches it, with the deal that results. */
  topUp?: { name: string; missingCents: number; add?: { line: QuoteLine; reason?: string; deal: Deal } };
}

export interface KitItem extends ProductCard {
  role: "part" | "adapter";
  /** How it attaches, in a few words. */
  connection?: string;
}

export interface Kit {
  device: string;
  items: KitItem[];
  /** The sum of `items`; extras are not in it. */
  totalCents: number;
  /** Present when a promotion applies to `items` together. */
  deal?: Deal;
  budgetCents?: number;
  extras: ProductCard[];
  note?: string;
}

export type OrderState =
  "unpaid" | "paid" | "shipped" | "delivered" | "completed" | "cancelled" | "refunding" | "refunded";

export type BuiltInRequest =
  | "cancel"
  | "address"
  | "return"
  | "exchange"
  | "invoice"
  | "expedite"
  | "delivery_problem"
  | "price_protection";

/** A kind that the owner has defined goes by its name, such as 预约安装. */
export type RequestKind = BuiltInRequest | (string & {});
export type RequestState = "proposed" | "filed" | "approved" | "refused" | "done" | "withdrawn";

export interface OrderCard {
  orderNo: string;
  /** The state in the shopper's words: 已发货. */
  status: string;
  state: OrderState;
  items: { sku: string | null; title: string; quantity: number; priceCents: number | null }[];
  paidCents: number | null;
  carrier: string | null;
  trackingNo: string | null;
  /** Masked, as are `phone` and `address`. */
  recipient: string | null;
  phone: string | null;
  address: string | null;
  /** Oldest first. Times on this card are text in the shop's zone. */
  timeline: { time: string; text: string }[];
  expectedDelivery: string | null;
  /** Refund or after-sales progress in the shop's own words. */
  afterSales: string | null;
  /** `goods` names the items that it is about, and `note` is the shop's last word on it. */
  requests: {
    id: string;
    title: string;
    state: RequestState;
    status: string;
    goods?: string;
    note?: string;
  }[];
  updatedAt: string;
  /** The order may well have moved on since `updatedAt`. */
  outdated?: boolean;
}

export interface OrderChoice {
  orderNo: string;
  status: string;
  summary: string;
  placedAt: string | null;
}

export interface FormField {
  name: string;
  label: string;
  type: "text" | "textarea" | "email" | "tel" | "select" | "date";
  required: boolean;
  options?: string[];
  placeholder?: string;
  maxLength?: number;
  /** What the shopper has already said. */
  initial?: string;
}

/** An order's item in a request. `quantity` is what is chosen, out of `most`. */
export interface RequestItem {
  /** Its SKU, or its title where it has none. */
  id: string;
  title: string;
  quantity: number;
  most: number;
}

/** The parcel in which goods go back. */
export interface Parcel {
  carrier?: string;
  trackingNo: string;
}

export interface ProposalCard {
  id: string;
  kind: RequestKind;
  title: string;
  orderNo: string;
  terms: string[];
  fields: FormField[];
  state: RequestState;
  /** The state in the shopper's words. */
  status: string;
  /** The owner's answer, with the return address where one is due. */
  outcome?: string;
  /** For a kind that is about some of the order's goods. A client that sends these needs no `item` field. */
  items?: RequestItem[];
  photos?: "optional" | "required";
  /** What was filed. Only its own shopper's transcript has it, and no stream. */
  filed?: { answers: { label: string; value: string }[]; photos: string[] };
  /** Present while a return parcel's number can be given, and once it has been. Empty until then. */
  parcel?: Partial<Parcel>;
  /** A parcel's number that the shopper has typed in the chat, and not yet confirmed. */
  typedParcel?: Parcel;
}

export interface HandoffCard {
  id: string;
  /** `away`: outside working hours or nobody picked up; the request stays open for a later reply. */
  state: "waiting" | "away" | "active" | "closed";
  message: string;
  contact?: string;
  qrUrl?: string;
}

export interface Choice {
  label: string;
  /** The message that choosing it sends. */
  text: string;
}

/** The `data` of each `data-<name>` part. A part replaces an earlier one of the same type and id. */
export type DataParts = {
  /** Transient: shown while it is the latest news, never stored. */
  status: { label: string };
  /** Transient: withdraw this reply's text so far. */
  reset: Record<string, never>;
  products: ProductRow;
  fit: FitCard;
  compare: Comparison;
  kit: Kit;
  quote: Quote;
  order: OrderCard;
  /** A signed-in shopper's orders; picking one sends 查询订单 <orderNo>. */
  "order-list": { orders: OrderChoice[] };
  /** Asks for an order number and four digits; it sends 查询订单 <orderNo>，手机尾号 <digits>. */
  "order-form": { orderNo?: string };
  proposal: ProposalCard;
  /** `question` is the entry's title, `section` the heading within it, and `answer` the passage. */
  source: { sources: { question: string; answer: string; section?: string }[] };
  handoff: HandoffCard;
  choices: { options: Choice[] };
  /** `fresh-start` offers a new conversation; `new-conversation` says that the shopper asked for one. */
  notice: { kind: "fresh-start" | "new-conversation"; text: string };
};

export type DataPart = {
  [Name in keyof DataParts]: { type: `data-${Name}`; id?: string; data: DataParts[Name] };
}[keyof DataParts];
