import { type Connection, type Database, prepared } from "../database";

/** The conditions that SQLite checks. */
export interface Selection {
  now: number;
  minPriceCents?: number;
  maxPriceCents?: number;
  categories?: string[];
  inStock?: boolean;
  onSale?: boolean;
  /** `known` keeps products that fit the device, at least on a condition; otherwise those with no verdict. */
  fit?: { device: string; known: boolean };
  byPrice?: "cheapest" | "dearest";
  limit: number;
}

// The same rule as offerOf.
const PRICE = `CASE WHEN sale_price_cents < price_cents
  AND coalesce(sale_starts_at, @now) <= @now AND @now <= coalesce(sale_ends_at, @now)
  THEN sale_price_cents ELSE price_cents END`;
const VERDICT = `coalesce(
  (SELECT verdict FROM fit WHERE fit.sku = p.sku AND device = @device),
  CASE WHEN universal AND EXISTS (SELECT 1 FROM devices WHERE name = @device) THEN 'fits' END)`;

const statements = prepared(() => new Map<string, ReturnType<Connection["$client"]["prepare"]>>());

/**
 * Ids of listed products that meet the conditions, out of `ids` or, given null, the whole catalogue.
 * They keep the order given unless `byPrice` is set.
 */
export async function selectIds(db: Database, ids: number[] | null, selection: Selection): Promise<number[]> {
  const { minPriceCents, maxPriceCents, categories, inStock, onSale, fit, byPrice } = selection;
  const conditions = [
    "listed",
    minPriceCents !== undefined && `${PRICE} >= @minPriceCents`,
    maxPriceCents !== undefined && `${PRICE} <= @maxPriceCents`,
    categories && "category IN (SELECT value FROM json_each(@categories))",
    inStock && "coalesce(stock, 1) > 0",
    onSale && `${PRICE} < price_cents`,
    fit && `${VERDICT} ${fit.known ? "<> 'no'" : "IS NULL"}`,
  ];
  const products = "products p INDEXED BY products_offer";
  // With `+ 0`, binding the limit does not make SQLite compile the statement anew.
  const text = `SELECT p.id FROM ${ids ? `json_each(@ids) j CROSS JOIN ${products} ON p.id = j.value` : products}
    WHERE ${conditions.filter(Boolean).join(" AND ")}
    ${byPrice ? `ORDER BY ${PRICE} ${byPrice === "cheapest" ? "ASC" : "DESC"}, p.id` : ""} LIMIT @limit + 0`;
  const statement = statements(db.shop).get(text) ?? db.shop.$client.prepare(text).pluck();
  statements(db.shop).set(text, statement);
  return statement.all({
    ...selection,
    ids: JSON.stringify(ids),
    categories: JSON.stringify(categories),
    device: fit?.device,
  }) as number[];
}
