/** One of the figures that products state, under any of these names. */
export interface Gauge {
  names: string[];
  unit: string;
}

export interface PriceRange {
  minPriceCents?: number;
  maxPriceCents?: number;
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
