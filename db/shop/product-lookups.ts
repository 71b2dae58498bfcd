// Look-ups for shoppers: everything here gives listed products only.

import { and, type Column, eq, gte, lt, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { LRUCache } from "lru-cache";
import type { Connection } from "../connection/connection";
import type { Database } from "../connection/database";
import { prepared, rowReader } from "../connection/statements";
import { products } from "../schema/shop/catalog";
import type { Product } from "../schema/shop/records";
import { productColumns, readProduct } from "./products";
import { linkKeys, skuKey } from "./search/keys";

const MOST_PARTS = 1500;
/** Characters of stored text: some thousands of products. */
const MOST_KEPT = 3_000_000;

/** Shared between requests, so nothing may change it. */
export type Listed = Readonly<Product & { id: number }>;

const listedColumns = { ...productColumns, id: products.id };
const readListed = rowReader<Listed>(listedColumns);
const isListed = sql`listed = 1`;
const listedAmong = (shop: Connection, column: Column): SQL | undefined =>
  and(shop.among(column, sql.placeholder("values")), isListed);

const selectByIds = prepared((shop) =>
  shop.select(listedColumns).from(products).where(listedAmong(shop, products.id)).prepare(),
);

/** In the order asked. The products that searches keep coming back to are read once. */
export async function findProductsByIds(db: Database, ids: number[]): Promise<Listed[]> {
  if (ids.length === 0) return [];
  const kept = await db.cached("products", async () => new LRUCache<number, Listed>({ maxSize: MOST_KEPT }));
  const found = new Map(ids.map((id) => [id, kept.get(id)]));
  const unread = ids.filter((id) => !found.get(id));
  for (const row of unread.length > 0 ? await selectByIds(db.shop).values({ values: unread }) : []) {
    const product = readListed(row);
    const size = row.reduce(
      (sum: number, value) => sum + (typeof value === "string" ? value.length : 0),
      300,
    );
    found.set(product.id, product);
    kept.set(product.id, product, { size });
  }
  return ids.flatMap((id) => found.get(id) ?? []);
}

function lookUpBy(column: Column) {
  const statement = prepared((shop) =>
    shop
      .select({ id: products.id })
      .from(products)
      .where(listedAmong(shop, column))
      .orderBy(products.id)
      .prepare(),
  );
  return async (db: Database, values: string[]): Promise<Listed[]> => {
    const ids = values.length > 0 ? await statement(db.shop).values({ values }) : [];
    return findProductsByIds(db, ids.flat() as number[]);
  };
}

const bySkuKeys = lookUpBy(products.skuKey);
const byLinkKeys = lookUpBy(products.linkKey);

/** Every variant of these styles, in the order they were added. */
export const findVariants = lookUpBy(products.styleCode);

/** Products whose SKU differs from this one at most in case, width, dashes or brackets. */
export async function findProductsLikeSku(db: Database, sku: string): Promise<Product[]> {
  return bySkuKeys(db, [skuKey(sku)].filter(Boolean));
}

async function listWhere(
  db: Database,
  condition: SQL | undefined,
  order: SQLiteColumn,
  limit: number,
): Promise<Product[]> {
  return (
    await db.shop
      .select(productColumns)
      .from(products)
      .where(and(condition, isListed))
      .orderBy(order, products.id)
      .limit(limit)
      .values()
  ).map(readProduct);
}

/** Products at this link on any host, ignoring parameters that the shop's own link lacks. */
export async function findProductsAtLink(db: Database, link: string): Promise<Product[]> {
  for (const key of linkKeys(link)) {
    const found = await byLinkKeys(db, [key]);
    if (found.length > 0) return found;
  }
  return [];
}

/** Some products whose link has this link's path, whatever their parameters. */
export async function findProductsAtPath(db: Database, link: string, limit: number): Promise<Product[]> {
  const path = linkKeys(link).at(-1);
  if (!path) return [];
  return listWhere(
    db,
    and(gte(products.linkKey, path), lt(products.linkKey, `${path}\uffff`)),
    products.linkKey,
    limit,
  );
}

/** What a kit can be made of: products with mounts, universal ones, and those that fit one of `devices`. */
export async function listParts(db: Database, devices: string[]): Promise<Product[]> {
  const fitting = sql`sku in (select sku from fit where verdict <> 'no' and ${db.shop.among(sql`device`, devices)})`;
  const parts = [
    ...(await listWhere(db, fitting, products.sku, MOST_PARTS)),
    ...(await listWhere(db, sql`(provides <> '[]' or requires <> '[]')`, products.id, MOST_PARTS)),
    ...(await listWhere(db, eq(products.universal, true), products.id, MOST_PARTS)),
  ];
  return [...new Map(parts.map((part) => [part.sku, part])).values()];
}
