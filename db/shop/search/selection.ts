import { type Connection, type Database, prepared } from "@/db/connection/database";
import type { Gauge } from "../../schema/shop/product-query";
import { sellingPriceSql } from "../selling-price";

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
  bounds?: (Gauge & { min?: number; max?: number })[];
  /** By a figure or, with none, by price. Products that do not state the figure are left out. */
  order?: { by?: Gauge; direction: "lowest" | "highest" };
  /** Where promotions lower prices: what a product really costs, and the dearest that may cost `maxPriceCents`. */
  payable?: {
    of(goods: { sku: string; category: string | null }, priceCents: number): number;
    ceilingCents?: number;
  };
  limit: number;
}

const PRICE = sellingPriceSql("@now");
const VERDICT = `coalesce(
  (SELECT verdict FROM fit WHERE fit.sku = p.sku AND device = @device),
  CASE WHEN universal AND EXISTS (SELECT 1 FROM devices WHERE name = @device) THEN 'fits' END)`;

const measured = (gauge: string): string =>
  `FROM product_measures m WHERE product_id = p.id AND unit = @${gauge} ->> 'unit'
    AND name IN (SELECT value FROM json_each(@${gauge}, '$.names'))`;

const statements = prepared(() => new Map<string, ReturnType<Connection["$client"]["prepare"]>>());

/**
 * Ids of listed products that meet the conditions, out of `ids` or, given null, the whole catalogue.
 * They keep the order given unless `order` is set.
 */
export async function selectIds(db: Database, ids: number[] | null, selection: Selection): Promise<number[]> {
  const { minPriceCents, maxPriceCents, categories, inStock, onSale, fit, bounds = [], order } = selection;
  const byPrice = !!order && !order.by;
  const payable = (byPrice || (minPriceCents ?? maxPriceCents) !== undefined) && selection.payable;
  const lowest = order?.direction === "lowest";
  const key = order?.by ? `(SELECT ${lowest ? "min" : "max"}(amount) ${measured("by")})` : PRICE;
  const conditions = [
    "listed",
    minPriceCents !== undefined && `${PRICE} >= @minPriceCents`,
    maxPriceCents !== undefined && `${PRICE} <= @maxPriceCents`,
    categories && "category IN (SELECT value FROM json_each(@categories))",
    inStock && "coalesce(stock, 1) > 0",
    onSale && `${PRICE} < price_cents`,
    fit && `${VERDICT} ${fit.known ? "<> 'no'" : "IS NULL"}`,
    ...bounds.map(
      (_, at) => `EXISTS (SELECT 1 ${measured(`bound${at}`)}
        AND amount BETWEEN coalesce(@bound${at} ->> 'min', amount) AND coalesce(@bound${at} ->> 'max', amount))`,
    ),
    order?.by && `${key} IS NOT NULL`,
  ];
  const products = "products p INDEXED BY products_offer";
  // With `+ 0`, binding the limit does not make SQLite compile the statement anew.
  const text = `SELECT p.id${payable ? `, sku, category, ${PRICE}` : ""} FROM ${ids ? `json_each(@ids) j CROSS JOIN ${products} ON p.id = j.value` : products}
    WHERE ${conditions.filter(Boolean).join(" AND ")}
    ${order ? `ORDER BY ${key} ${lowest ? "ASC" : "DESC"}, ${PRICE}, p.id` : ""} LIMIT @limit + 0`;
  const statement =
    statements(db.shop).get(text) ?? db.shop.$client.prepare(text)[payable ? "raw" : "pluck"]();
  statements(db.shop).set(text, statement);
  const parameters = {
    ...selection,
    ids: JSON.stringify(ids),
    categories: JSON.stringify(categories),
    device: fit?.device,
    by: JSON.stringify(order?.by),
    ...Object.fromEntries(bounds.map((bound, at) => [`bound${at}`, JSON.stringify(bound)])),
  };
  if (!payable) return statement.all(parameters) as number[];

  const found: { id: number; cents: number }[] = [];
  const rows = statement.iterate({ ...parameters, maxPriceCents: payable.ceilingCents, limit: -1 });
  for (const [id, sku, category, priceCents] of rows as Iterable<[number, string, string | null, number]>) {
    const cents = payable.of({ sku, category }, priceCents);
    if (cents < (minPriceCents ?? 0) || cents > (maxPriceCents ?? Infinity)) continue;
    if (found.push({ id, cents }) === selection.limit) break;
  }
  if (byPrice) found.sort((a, b) => (lowest ? a.cents - b.cents : b.cents - a.cents));
  return found.map(({ id }) => id);
}
