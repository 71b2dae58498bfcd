import type { FitVerdict, Kit, OrderCard } from "@/lib/protocol/parts";
import type { ClaimKind } from "@/lib/protocol/trace";
import type { DeviceMatch } from "@/lib/shop/types";
import type { PolicyFacts } from "./policy-facts";

export type Action = "handoff" | "proposal" | "memory";

export interface KnownVariant {
  sku: string;
  /** Plain words that tell it from its siblings. */
  labels: string[];
  priceCents: number;
  /** Present while a sale runs. */
  listPriceCents?: number;
  inStock: boolean;
  stock: number | null;
  listed: boolean;
  links: string[];
  universal: boolean;
  fit: ReadonlyMap<string, { verdict: FitVerdict; note: string | null }>;
}

/** One card's worth of catalogue: a product with its variants, or an order's item that has no record. */
export interface KnownProduct {
  /** The SKU that a look-up gave; null for a product known only from an order. */
  sku: string | null;
  title: string;
  category: string | null;
  /** Titles in plain form. */
  names: string[];
  /** SKUs and style code in plain form. */
  codes: string[];
  /** The ends of the nouns that say what it is. */
  heads: string[];
  /** Title, brand, category, variants and attributes: what a name for it may be made of. */
  naming: string;
  /** Anyone may have written this, so it is no evidence for prices, discounts, numbers or links. */
  description: string;
  variants: KnownVariant[];
  /** Unit prices in the shopper's orders. */
  paidCents: number[];
  saleDays: string[];
}

/** Everything that a reply may rest on. */
export interface Evidence {
  products: KnownProduct[];
  /** The last row of cards, in order. */
  shown: KnownProduct[];
  focus: KnownProduct | null;
  /** Every pair of characters in a product's name: a quick test for where a mention may start. */
  namePairs: Set<string>;
  /** The ends of the nouns for what this shop sells. */
  heads: string[];
  device: string | null;
  devicesIn(text: string): DeviceMatch[];
  orders: OrderCard[];
  kits: Kit[];
  policy: PolicyFacts;
  /** What the shopper typed, in plain form, and the figures in it as cents. */
  shopperText: string;
  shopperCents: number[];
  actions: Action[];
  /** The owner's own words outside products: policies, contact, return address and site addresses. */
  ownerText: string;
  bannedWords: string[];
  returnWindowDays: number;
  /** YYYY-MM-DD on the shop's calendar. */
  today: string;
}

export interface Span {
  start: number;
  end: number;
}

export interface Mention extends Span {
  /** Several when the words fit several. */
  products: KnownProduct[];
  /** `subject`: now spoken of. `rival`: compared against. `aside`: named in passing. `hint`: perhaps not meant. */
  role: "subject" | "rival" | "aside" | "hint";
  /** A whole title or a SKU, whose characters claim nothing. */
  exact: boolean;
  sku?: string;
}

export interface Subject {
  products: KnownProduct[];
  /** Others that may be meant instead. */
  others: KnownProduct[];
  /** Whether what is said is said of each of `products`. */
  each: boolean;
  sku?: string;
}

/** What the reply has said so far. */
export interface Thread {
  subject: Subject;
  /** Products singled out, in order of first mention. */
  named: KnownProduct[];
  /** The products of the reply's own numbered list. */
  listed: Map<number, KnownProduct[]>;
  order: OrderCard | null;
  /** Totals that have passed, for a later 还剩 or 省下. */
  totals: number[];
  /** The sentence before this clause, and the whole reply before it, in plain form. */
  sentence: string;
  reply: string;
}

export interface Clause {
  /** As written. */
  raw: string;
  /** In plain form. */
  plain: string;
  /** `plain` with links, whole titles and SKUs blanked; positions agree. */
  text: string;
  question: boolean;
  /** Whether it opens a list item, a heading or a table's row. */
  heading: boolean;
  mentions: Mention[];
  subjectAt(position: number): Subject;
  thread: Thread;
}

export interface Finding {
  kind: ClaimKind;
  /** The true fact, or nothing to drop the clause. */
  replacement: string;
  /** Present when only this part of `plain` is replaced. */
  span?: Span;
  /** The clause is true after all if the next one matches. */
  unlessNext?: RegExp;
  /** It puts forward a product that no look-up gave for this, so what follows about it goes too. */
  invented?: boolean;
}

export type Check = (clause: Clause, evidence: Evidence) => Finding[];
