import { and, asc, type Column, desc, eq, getTableColumns, inArray, or, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Connection } from "../connection/connection";
import type { Database } from "../connection/database";
import { devices, fit, products, synonyms } from "../schema/shop/catalog";
import { knowledge } from "../schema/shop/knowledge";
import { orders } from "../schema/shop/orders";
import { promotions } from "../schema/shop/promotions";
import type { Records } from "../schema/shop/records";
import { rowidOf } from "../schema/tables";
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
  holds(shop: Connection, word: string): SQL | undefined;
  /** Then newest first. */
  order?: SQL[];
}

/** A scan, as the shoppers' index has neither delisted products nor parts of codes. */
const within =
  (...columns: Column[]): Listing["holds"] =>
  (shop, word) =>
    or(
      ...[...new Set([word.toLowerCase(), normalize(word)])].flatMap((form) =>
        columns.map((column) => shop.like(column, `%${form.replace(/[\\%_]/g, "\\$&")}%`)),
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

const LISTINGS: Record<keyof ShopRecords, Listing> = {
  products: { table: products, name: products.sku, holds: productHolds },
  devices: { table: devices, name: devices.name, holds: deviceHolds },
  fit: {
    table: fit,
    holds: (shop, word) =>
      or(
        sql`${fit.sku} in (select sku from ${products} where ${productHolds(shop, word)})`,
        sql`${fit.device} in (select name from ${devices} where ${deviceHolds(shop, word)})`,
      ),
    order: [asc(fit.sku), asc(fit.device)],
  },
  policies: {
    table: knowledge,
    columns: policyColumns,
    only: isShopWide,
    holds: within(knowledge.title, knowledge.content),
  },
  knowledge: {
    table: knowledge,
    columns: knowledgeColumns,
    holds: within(knowledge.title, knowledge.content, knowledge.skus, knowledge.categories),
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
    order: [sql`${orders.placedAt} desc nulls last`],
  },
  promotions: {
    table: promotions,
    holds: within(promotions.name, promotions.code, promotions.skus, promotions.categories),
  },
  synonyms: { table: synonyms, holds: within(synonyms.word, synonyms.meaning) },
};

/** The owner's view: delisted products too, and orders unmasked. */
export async function findRecords<K extends keyof ShopRecords>(
  db: Database,
  kind: K,
  { text = "", equal = {}, limit, offset = 0 }: RecordQuery,
): Promise<ShopRecords[K][]> {
  const { table, columns = getTableColumns(table), only, name, holds, order = [] } = LISTINGS[kind];
  const words = text.split(/\s+/).filter(Boolean);
  const equalities = Object.entries(columns).map(([field, column]) =>
    equal[field] === undefined ? undefined : eq(column, equal[field]),
  );
  const named = name && inArray(name, [text.trim(), text.trim().toUpperCase()]);
  // Putting it first means reading every match, so that is done only when there is such a record.
  const exact = named && (await db.shop.select().from(table).where(named).get()) ? [desc(named)] : [];
  return db.shop
    .select(columns)
    .from(table)
    .where(and(only, ...equalities, ...words.map((word) => holds(db.shop, word))))
    .orderBy(...exact, ...order, desc(rowidOf(table)))
    .limit(limit)
    .offset(offset)
    .all() as unknown as Promise<ShopRecords[K][]>;
}
