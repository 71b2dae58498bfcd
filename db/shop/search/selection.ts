import { and, asc, desc, type Placeholder, type SQL, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Database } from "@/db/connection/database";
import type { Connection } from "../../connection/connection";
import { prepared } from "../../connection/statements";
import type { Gauge } from "../../schema/shop/product-query";
import { sellingPriceSql } from "../selling-price";

/** The conditions that the database checks. */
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
  /** Negative for no limit. */
  limit: number;
}

/** Ids are tested a stretch at a time, each this many times the last, until there are enough. */
const GROWTH = 4;
const MOST_KEPT_ROWS = 5000;

const given = sql.placeholder;
const PRICE = sellingPriceSql(given("now"));
const VERDICT = sql`coalesce(
  (select verdict from fit where fit.sku = p.sku and device = ${given("device")}),
  case when universal = 1 and exists (select 1 from devices where name = ${given("device")}) then 'fits' end)`;

/** What a statement's text depends on. */
type Shape = Record<
  "ids" | "min" | "max" | "categories" | "inStock" | "onSale" | "priced" | "gauged",
  boolean
> & {
  fit?: boolean;
  bounds: number;
  direction?: "lowest" | "highest";
};

function build(shop: Connection, shape: Shape) {
  const measured = (gauge: string): SQL =>
    sql`from product_measures where product_id = p.id and unit = ${given(`${gauge}unit`)}
      and ${shop.among(sql`${shop.hint("+")}name`, given(`${gauge}names`))}`;
  const lowest = shape.direction === "lowest";
  const key = shape.gauged
    ? sql`(select ${sql.raw(lowest ? "min" : "max")}(amount) ${measured("by")})`
    : PRICE;
  const conditions = [
    sql`listed = 1`,
    shape.ids && shop.among(sql`p.id`, given("ids")),
    shape.min && sql`${PRICE} >= ${given("min")}`,
    shape.max && sql`${PRICE} <= ${given("max")}`,
    shape.categories && shop.among(sql`category`, given("categories")),
    shape.inStock && sql`coalesce(stock, 1) > 0`,
    shape.onSale && sql`${PRICE} < price_cents`,
    shape.fit !== undefined && sql`${VERDICT} ${sql.raw(shape.fit ? "<> 'no'" : "is null")}`,
    ...Array.from(
      { length: shape.bounds },
      (_, at) =>
        sql`exists (select 1 ${measured(`${at}`)} and amount between ${given(`${at}min`)} and ${given(`${at}max`)})`,
    ),
    shape.gauged && sql`${key} is not null`,
  ];
  const order = shape.direction ? [(lowest ? asc : desc)(key), PRICE] : [];
  return (
    shop
      .select({
        id: sql`p.id`,
        ...(shape.priced && { sku: sql`sku`, category: sql`category`, price: PRICE }),
      })
      .from(sql`products p ${shop.hint("indexed by products_offer")}`)
      .where(and(...conditions.filter((condition) => !!condition)))
      .orderBy(...order, sql`p.id`)
      // With `+ 0`, binding the limit does not make SQLite compile the statement anew.
      .limit(sql`${given("limit")} + 0` as unknown as Placeholder)
      .prepare()
  );
}

const statements = prepared(
  (shop) =>
    new LRUCache<string, ReturnType<typeof build>>({
      max: 200,
      memoMethod: (shape) => build(shop, JSON.parse(shape)),
    }),
);

const gaugeValues = (prefix: string, { unit, names, min, max }: Gauge & { min?: number; max?: number }) => ({
  [`${prefix}unit`]: unit,
  [`${prefix}names`]: names,
  [`${prefix}min`]: min ?? -Number.MAX_VALUE,
  [`${prefix}max`]: max ?? Number.MAX_VALUE,
});

type Row = [id: number, sku: string, category: string | null, priceCents: number];
const NO_LIMIT = 2 ** 31 - 1;

/**
 * Ids of listed products that meet the conditions, out of `ids` or, given null, the whole catalogue.
 * They keep the order given unless `order` is set.
 */
export async function selectIds(db: Database, ids: number[] | null, selection: Selection): Promise<number[]> {
  const {
    now,
    minPriceCents,
    maxPriceCents,
    categories,
    inStock,
    onSale,
    fit,
    bounds = [],
    order,
  } = selection;
  const limit = selection.limit < 0 ? NO_LIMIT : selection.limit;
  const byPrice = !!order && !order.by;
  const payable = (byPrice || (minPriceCents ?? maxPriceCents) !== undefined) && selection.payable;
  const max = payable && maxPriceCents !== undefined ? payable.ceilingCents : maxPriceCents;
  const shape: Shape = {
    ...{ ids: !!ids, min: minPriceCents !== undefined, max: max !== undefined, categories: !!categories },
    ...{ inStock: !!inStock, onSale: !!onSale, priced: !!payable, gauged: !!order?.by },
    ...{ fit: fit?.known, bounds: bounds.length, direction: order?.direction },
  };
  // Prices are whole cents, and PostgreSQL compares them with nothing else.
  const cents = (amount = 0, round = Math.floor): number =>
    Math.max(-1, Math.min(round(amount), Number.MAX_SAFE_INTEGER));
  const values = Object.assign(
    { now, categories, device: fit?.device, min: cents(minPriceCents, Math.ceil), max: cents(max) },
    order?.by && gaugeValues("by", order.by),
    ...bounds.map((bound, at) => gaugeValues(`${at}`, bound)),
  );
  const statement = statements(db.shop).memo(JSON.stringify(shape));
  // Looking for what comes nearest makes the same selections several times in a row.
  const latest = await db.cached("selections", async () => new LRUCache<string, Row[]>({ max: 16 }));
  const select = async (some: number[] | null, most = NO_LIMIT): Promise<Row[]> => {
    const bound = { ...values, ids: some, limit: Math.min(most, NO_LIMIT) };
    const key = JSON.stringify([shape, bound]);
    const rows = latest.get(key) ?? ((await statement.values(bound)) as Row[]);
    if (rows.length <= MOST_KEPT_ROWS) latest.set(key, rows);
    return rows;
  };

  const found: { id: number; cents: number }[] = [];
  const take = ([id, sku, category, priceCents]: Row): void => {
    const cents = payable ? payable.of({ sku, category }, priceCents) : 0;
    if (!payable || (cents >= (minPriceCents ?? 0) && cents <= (maxPriceCents ?? Infinity)))
      found.push({ id, cents });
  };
  for (let [done, size, more] = [0, limit, true]; more && found.length < limit; size *= GROWTH) {
    let rows: Row[];
    if (ids && !order) {
      const some = ids.slice(done, done + size);
      const byId = new Map((some[0] ? await select(some) : []).map((row) => [row[0], row]));
      rows = some.map((id) => byId.get(id)).filter((row) => !!row);
      more = done + size < ids.length;
    } else {
      rows = (await select(ids, done + size)).slice(done);
      more = rows.length === size;
    }
    done += size;
    for (const row of rows) if (found.length < limit) take(row);
  }
  if (payable && byPrice)
    found.sort((a, b) => (order.direction === "lowest" ? a.cents - b.cents : b.cents - a.cents));
  return found.map(({ id }) => id);
}
