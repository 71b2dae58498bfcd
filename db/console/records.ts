import { and, asc, type Column, desc, eq, getTableColumns, inArray, or, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "../connection/database";
import { devices, fit, products, synonyms } from "../schema/shop/catalog";
import { knowledge } from "../schema/shop/knowledge";
import { orders } from "../schema/shop/orders";
import { promotions } from "../schema/shop/promotions";
import type { Records } from "../schema/shop/records";
import { isShopWide, knowledgeColumns, policyColumns } from "../shop/knowledge";
import { normalize } from "../shop/search/normalize";
import type { Synonym } from "../shop/synonyms";

export interface ShopRecords extends Records {
  synonyms: Synonym;
}

export interface RecordQuery {
  /** Words that must all occur. */
  text?: string;
  equal?: Record<string, string | number | boolean | undefined>;
  limit: number;
  offset?: number;
}

interface Listing {
  table: SQLiteTable;
  /** Where the records are not the whole table. */
  columns?: Record<string, SQLiteColumn>;
  only?: SQL;
  /** A record whose name is the whole search comes first. */
  name?: Column;
  holds(word: string): SQL | undefined;
  order: SQL[];
}

/** A scan, as the shoppers' index has neither delisted products nor parts of codes. */
const within =
  (...columns: Column[]): Listing["holds"] =>
  (word) =>
    or(
      ...[...new Set([word.toLowerCase(), normalize(word)])].flatMap((form) =>
        columns.map((column) => sql`${column} like ${`%${form.replace(/[\\%_]/g, "\\$&")}%`} escape '\\'`),
      ),
    );

const productHolds = within(
  products.sku,
  products.title,
  products.category,
  products.brand,
  products.variant,
);
const deviceHolds = within(devices.name, devices.brand, devices.aliases);
const NEWEST_FIRST = [sql`rowid desc`];

const LISTINGS: Record<keyof ShopRecords, Listing> = {
  products: { table: products, name: products.sku, holds: productHolds, order: NEWEST_FIRST },
  devices: { table: devices, name: devices.name, holds: deviceHolds, order: NEWEST_FIRST },
  fit: {
    table: fit,
    holds: (word) =>
      or(
        sql`${fit.sku} in (select sku from ${products} where ${productHolds(word)})`,
        sql`${fit.device} in (select name from ${devices} where ${deviceHolds(word)})`,
      ),
    order: [asc(fit.sku), asc(fit.device)],
  },
  policies: {
    table: knowledge,
    columns: policyColumns,
    only: isShopWide,
    holds: within(knowledge.title, knowledge.content),
    order: NEWEST_FIRST,
  },
  knowledge: {
    table: knowledge,
    columns: knowledgeColumns,
    holds: within(knowledge.title, knowledge.content, knowledge.skus, knowledge.categories),
    order: NEWEST_FIRST,
  },
  orders: {
    table: orders,
    name: orders.orderNo,
    holds: within(
      orders.orderNo,
      orders.trackingNo,
      orders.customerId,
      orders.recipient,
      orders.phone,
      orders.items,
    ),
    order: [desc(orders.placedAt), ...NEWEST_FIRST],
  },
  promotions: {
    table: promotions,
    holds: within(promotions.name, promotions.code, promotions.skus, promotions.categories),
    order: NEWEST_FIRST,
  },
  synonyms: { table: synonyms, holds: within(synonyms.word, synonyms.meaning), order: NEWEST_FIRST },
};

/** The owner's view: delisted products too, and orders unmasked. */
export async function findRecords<K extends keyof ShopRecords>(
  db: Database,
  kind: K,
  { text = "", equal = {}, limit, offset = 0 }: RecordQuery,
): Promise<ShopRecords[K][]> {
  const { table, columns = getTableColumns(table), only, name, holds, order } = LISTINGS[kind];
  const words = text.split(/\s+/).filter(Boolean);
  const equalities = Object.entries(columns).map(([field, column]) =>
    equal[field] === undefined ? undefined : eq(column, equal[field]),
  );
  const named = name && inArray(name, [text.trim(), text.trim().toUpperCase()]);
  // Putting it first means reading every match, so that is done only when there is such a record.
  const exact = named && db.shop.select().from(table).where(named).get() ? [desc(named)] : [];
  return db.shop
    .select(columns)
    .from(table)
    .where(and(only, ...equalities, ...words.map(holds)))
    .orderBy(...exact, ...order)
    .limit(limit)
    .offset(offset)
    .all() as unknown as ShopRecords[K][];
}
