// Look-ups for shoppers: everything here gives listed products only.
import { and, type Column, eq, gte, lt, type SQL, sql } from "drizzle-orm";
import type { Product } from "@/lib/shop/types";
import { type Database, prepared } from "./database";
import { productColumns } from "./products";
import { products } from "./schema/shop/catalog";
import { linkKeys, skuKey } from "./search/keys";
import { among } from "./sql-lists";

const MOST_PARTS = 1500;

function lookUpBy<Value extends string | number>(column: Column) {
  const statement = prepared((shop) =>
    shop
      .select({ ...productColumns, id: products.id })
      .from(products)
      .where(and(among(column, sql.placeholder("values")), sql`listed`))
      .orderBy(products.id)
      .prepare(),
  );
  return async (db: Database, values: Value[]): Promise<(Product & { id: number })[]> =>
    values.length > 0 ? statement(db.shop).all({ values: JSON.stringify(values) }) : [];
}

const byIds = lookUpBy<number>(products.id);
const bySkuKeys = lookUpBy<string>(products.skuKey);
const byLinkKeys = lookUpBy<string>(products.linkKey);

/** Every variant of these styles, in the order they were added. */
export const findVariants = lookUpBy<string>(products.styleCode);

/** In the order asked. */
export async function findProductsByIds(db: Database, ids: number[]): Promise<(Product & { id: number })[]> {
  const found = new Map((await byIds(db, ids)).map((product) => [product.id, product]));
  return ids.flatMap((id) => found.get(id) ?? []);
}

/** Products whose SKU differs from this one at most in case, width, dashes or brackets. */
export async function findProductsLikeSku(db: Database, sku: string): Promise<Product[]> {
  return bySkuKeys(db, [skuKey(sku)].filter(Boolean));
}

function listWhere(db: Database, condition: SQL | undefined, limit: number): Product[] {
  return db.shop.select(productColumns).from(products).where(and(condition, sql`listed`)).limit(limit).all();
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
  return listWhere(db, and(gte(products.linkKey, path), lt(products.linkKey, `${path}\uffff`)), limit);
}

/** What a kit can be made of: products with mounts, universal ones, and those that fit one of `devices`. */
export async function listParts(db: Database, devices: string[]): Promise<Product[]> {
  const fitting = sql`sku in (select sku from fit where verdict <> 'no' and device in (select value from json_each(${JSON.stringify(devices)})))`;
  const parts = [fitting, sql`(provides <> '[]' or requires <> '[]')`, eq(products.universal, true)].flatMap(
    (condition) => listWhere(db, condition, MOST_PARTS),
  );
  return [...new Map(parts.map((part) => [part.sku, part])).values()];
}
