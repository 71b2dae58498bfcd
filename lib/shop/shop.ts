import type { Database } from "@/db/connection/database";
import type { Config } from "@/lib/config/schema";
import type { LiveConfig } from "@/lib/config/types";
import type { ProductCard } from "@/lib/protocol/parts";
import type { Meaning } from "./meaning/sense";

/** What every question about the shop needs: its data, its rules and the time. */
export interface Shop {
  db: Database;
  settings: Config["shop"];
  now(): number;
  /** Without it, or while it has no encoder, everything works on words alone. */
  meaning?: Meaning;
}

/** A shop whose settings may change. */
export interface ShopSource extends Omit<Shop, "settings"> {
  config: LiveConfig;
}

/** The shop under its present settings. */
export function shopOf({ db, config, now, meaning }: ShopSource): Shop {
  return { db, now, meaning, settings: config.current().config.shop };
}

/** Who is asking, as established by code. No field here ever comes from a model. */
export interface Shopper {
  visitorId: string;
  conversationId: string;
  /** Present for a signed identity. */
  customerId: string | null;
  clientAddress: string;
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
