import type { FitVerdict, OrderState } from "@/lib/protocol/parts";

export interface Product {
  sku: string;
  title: string;
  /** The usual price, whatever sale runs. */
  priceCents: number;
  /** Null is untracked, and counts as in stock. */
  stock: number | null;
  category: string | null;
  brand: string | null;
  description: string | null;
  imageUrl: string | null;
  url: string | null;
  /** Shared by the variants of one product. */
  styleCode: string | null;
  variant: string | null;
  listed: boolean;
  salePriceCents: number | null;
  saleStartsAt: number | null;
  saleEndsAt: number | null;
  platformId: string | null;
  /** Mounts that it offers to other parts. */
  provides: string[];
  /** Mounts that it can attach to; any one will do. */
  requires: string[];
  /** 通用: fits every device that has no fit row of its own. */
  universal: boolean;
  attributes: Record<string, string>;
  demo: boolean;
}

/** Whatever a shopper owns that a product must fit. */
export interface Device {
  name: string;
  brand: string | null;
  aliases: string[];
  demo: boolean;
}

export interface Fit {
  sku: string;
  device: string;
  verdict: Exclude<FitVerdict, "unknown">;
  note: string | null;
  demo: boolean;
}

/** With no SKUs and no categories, an entry is for the whole shop. */
export interface KnowledgeKey {
  title: string;
  skus: string[];
  categories: string[];
}

/** Something that the owner has written down: an answer, a rule or a whole document. */
export interface Knowledge extends KnowledgeKey {
  content: string;
  startsAt: number | null;
  endsAt: number | null;
  demo: boolean;
}

/** Knowledge for the whole shop, as the `policies` kind names its fields. */
export interface Policy {
  question: string;
  answer: string;
  demo: boolean;
}

/** 满减, 每满减, 折扣, 优惠券, 赠品 and 包邮. */
export type PromotionType = "threshold" | "every" | "percent" | "coupon" | "gift" | "shipping";

/** With no SKUs and no categories, a promotion is for the whole shop. */
export interface Promotion {
  name: string;
  type: PromotionType;
  /** What the goods in its scope must come to, at their selling prices. */
  thresholdCents: number | null;
  /** In hundredths: cents off or, for `percent`, 850 for 8.5折. */
  benefit: number | null;
  skus: string[];
  categories: string[];
  startsAt: number | null;
  endsAt: number | null;
  stackable: boolean;
  code: string | null;
  note: string | null;
  demo: boolean;
}

export interface OrderItem {
  sku: string | null;
  title: string;
  quantity: number;
  priceCents: number | null;
}

export interface ShippingEvent {
  at: number;
  text: string;
}

export interface Order {
  orderNo: string;
  state: OrderState;
  placedAt: number | null;
  customerId: string | null;
  recipient: string | null;
  /** As the shop gave it, which may be masked (1******1234). */
  phone: string | null;
  address: string | null;
  items: OrderItem[];
  paidCents: number | null;
  carrier: string | null;
  trackingNo: string | null;
  shippedAt: number | null;
  expectedAt: number | null;
  deliveredAt: number | null;
  afterSales: string | null;
  events: ShippingEvent[];
  /** When the shop last sent this order. */
  updatedAt: number;
  demo: boolean;
}

/** A kind of request that the owner has defined. */
export interface OwnRequestKind {
  name: string;
  /** When to offer it, for a model. */
  occasion: string;
  /** How shoppers ask for it, for basic mode. */
  examples: string[];
  fields: { label: string; type: OwnFieldType; required: boolean; options?: string[] }[];
  states: OrderState[];
  /** The shopper chooses which of the order's goods it is about. */
  byItem: boolean;
  /** It cannot be asked again once it is done. */
  once: boolean;
  photos: "optional" | "required" | null;
  /** Shown on the form. */
  terms: string;
  demo: boolean;
}

export type OwnFieldType = "text" | "textarea" | "select" | "date" | "tel" | "email" | "address";

export interface Records {
  products: Product;
  orders: Order;
  devices: Device;
  fit: Fit;
  policies: Policy;
  knowledge: Knowledge;
  promotions: Promotion;
}
