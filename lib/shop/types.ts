// The shop's records. Money is integer cents; times are milliseconds since 1970.
import type { Database } from "@/db/connection/database";
import type { Gauge } from "@/db/shop/search/selection";
import type { Config } from "@/lib/config/schema";
import type { FitVerdict, OrderState, ProductCard } from "@/lib/protocol/parts";
import type { PriceRange } from "./language/amounts";
import type { Meaning } from "./meaning/sense";

/** What every question about the shop needs: its data, its rules and the time. */
export interface Shop {
  db: Database;
  settings: Config["shop"];
  now(): number;
  /** Without it, or while it has no encoder, everything works on words alone. */
  meaning?: Meaning;
}

/** Who is asking, as established by code. No field here ever comes from a model. */
export interface Shopper {
  visitorId: string;
  conversationId: string;
  /** Present for a signed identity. */
  customerId: string | null;
  clientAddress: string;
}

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

/** Limits on a figure that products state, in its base unit. With no `names`, no product of the kind states it. */
export interface Bound extends Gauge {
  min?: number;
  max?: number;
  /** How it is told to the shopper. */
  label: string;
}

export interface Ordering extends Gauge {
  direction: "lowest" | "highest";
  label: string;
}

/** Every condition is a filter over the whole catalogue. With no kind, brand or word, `text` is matched loosely. */
export interface ProductQuery extends PriceRange {
  /** What the matches are ranked by. */
  text: string;
  /** What a product must be, and the shopper's own name for that. */
  kind?: string;
  called?: string;
  /** Any one of these. */
  brands?: string[];
  /** Each must be in its record: a feature, a colour, a size or, with a digit in it, a model. */
  words?: string[];
  exclude?: string[];
  bounds?: Bound[];
  category?: string;
  inStock?: boolean;
  onSale?: boolean;
  /** A device's own name. Products known not to fit it are left out, and cards carry the verdict. */
  device?: string;
  sort?: "relevance" | "cheapest" | "dearest";
  /** Wins over `sort`. */
  order?: Ordering;
  /** SKUs already shown, whose products are passed over. */
  after?: string[];
  limit?: number;
  offset?: number;
}

export interface SearchResult {
  /** Best first, variants folded. Empty exactly when `miss` is present or the matches have all been shown. */
  products: ProductCard[];
  hasMore: boolean;
  miss?: {
    condition: "words" | "price" | "category" | "stock" | "sale" | "attribute" | "exclusion" | "device";
    /** One sentence for the shopper that names the condition. */
    explanation: string;
    /** The conditions that `nearest` do not meet. */
    unmet: string[];
    nearest: ProductCard[];
  };
}

export type DeviceMatch =
  | { status: "found"; name: string }
  | { status: "ambiguous"; said: string; candidates: string[] }
  /** Plainly a device's name, but not one in the shop's list. */
  | { status: "unlisted"; said: string };
