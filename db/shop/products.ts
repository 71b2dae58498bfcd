import { and, asc, count, eq, getTableColumns, gt, isNotNull, sql } from "drizzle-orm";
import { among, type Database, prepared, rowReader } from "../connection/database";
import { products } from "../schema/shop/catalog";
import type { Product } from "../schema/shop/records";
import { linkKeys, skuKey } from "./search/keys";
import { indexProducts, unindexProducts } from "./search/product-index";
import type { Searchable } from "./search/terms";
import { readShopMeta, writeShopMeta } from "./shop-meta";

const HELD_PRODUCTS = "held-products";
const BATCH = 2000;

const { id: _id, skuKey: _skuKey, linkKey: _linkKey, ...columns } = getTableColumns(products);
/** The columns that make a `Product`. */
export const productColumns = columns;

export const readProduct = rowReader<Product>(columns);

const FIELDS = Object.keys(columns) as (keyof Product)[];

// Written by hand, with positional values: an import spends most of its time here.
const writes = prepared(({ $client: client }) => {
  const names = [...FIELDS, "skuKey", "linkKey"].map((name) => name.replace(/[A-Z]/g, "_$&").toLowerCase());
  const values = names.map(() => "?");
  return {
    insert: client.prepare(`INSERT OR FAIL INTO products (${names}) VALUES (${values})`),
    update: client.prepare(`UPDATE products SET (${names}) = (${values}) WHERE sku = ? RETURNING id`).pluck(),
  };
});

function rowOf(product: Product): unknown[] {
  const values = FIELDS.map((field) => {
    const value = product[field] ?? null;
    if (typeof value === "boolean") return Number(value);
    return value !== null && typeof value === "object" ? JSON.stringify(value) : value;
  });
  return [...values, skuKey(product.sku), (product.url && linkKeys(product.url)[0]) || null];
}

const bySkus = prepared((shop) =>
  shop
    .select(columns)
    .from(products)
    .where(among(products.sku, sql.placeholder("skus")))
    .prepare(),
);

const stockUpdate = prepared((shop) => shop.$client.prepare("UPDATE products SET stock = ? WHERE sku = ?"));

function indexedText(product: Product): string {
  const { listed, title, category, brand, variant, attributes, description } = product;
  return JSON.stringify([listed, title, category, brand, variant, attributes, description]);
}

async function saveBatch(tx: Database, batch: Product[]): Promise<void> {
  const latest = new Map(batch.map((product) => [product.sku, product]));
  const stored = new Map((await findProducts(tx, [...latest.keys()])).map((old) => [old.sku, old]));
  const stale: number[] = [];
  const fresh = new Map<number, Searchable>();
  for (const product of latest.values()) {
    const old = stored.get(product.sku);
    const { insert, update } = writes(tx.shop);
    const id = Number(
      old ? update.get(rowOf(product), product.sku) : insert.run(rowOf(product)).lastInsertRowid,
    );
    if (old && indexedText(old) === indexedText(product)) continue;
    if (old?.listed) stale.push(id);
    if (product.listed) fresh.set(id, product);
  }
  // After the rows, not between them: each write to another table makes FTS5 write out its buffer.
  unindexProducts(tx, stale);
  indexProducts(tx, fresh);
}

/** Adds or replaces products by SKU, with their search terms. Long lists are written much faster than single rows. */
export async function saveProducts(tx: Database, list: Product[]): Promise<void> {
  if (list.length > 0) await writeShopMeta(tx, HELD_PRODUCTS, true);
  for (let at = 0; at < list.length; at += BATCH) await saveBatch(tx, list.slice(at, at + BATCH));
}

/** Deletes products with their fit rows, and says how many there were. */
export async function deleteProducts(tx: Database, skus: string[]): Promise<number> {
  const deleted = tx.shop
    .delete(products)
    .where(among(products.sku, skus))
    .returning({ id: products.id, listed: products.listed })
    .all();
  unindexProducts(
    tx,
    deleted.filter(({ listed }) => listed).map(({ id }) => id),
  );
  return deleted.length;
}

/** Sets stock, and gives back the SKUs that the shop does not have. */
export async function setStock(tx: Database, levels: Pick<Product, "sku" | "stock">[]): Promise<string[]> {
  return levels
    .filter(({ sku, stock }) => !stockUpdate(tx.shop).run(stock, sku).changes)
    .map(({ sku }) => sku);
}

/** The products with exactly these SKUs, delisted ones too, in the order asked. */
export async function findProducts(db: Database, skus: string[]): Promise<Product[]> {
  const rows = bySkus(db.shop)
    .values({ skus: JSON.stringify(skus) })
    .map(readProduct);
  const found = new Map(rows.map((product) => [product.sku, product]));
  return [...new Set(skus)].flatMap((sku) => found.get(sku) ?? []);
}

/** The categories of the products that go by these titles, with or without their variant. It reads every product. */
export async function categoriesByTitle(
  db: Database,
  titles: string[],
): Promise<{ title: string; category: string | null }[]> {
  const { title, variant, category } = products;
  return db.shop.all(
    sql`select distinct value as title, ${category} from ${products} cross join json_each(${JSON.stringify(titles)})
        where value in (${title}, ${title} || ' ' || ${variant})`,
  );
}

/** A page of all products, delisted ones too, in SKU order. */
export async function listProducts(
  db: Database,
  page: { afterSku?: string; limit: number },
): Promise<Product[]> {
  return db.shop
    .select(columns)
    .from(products)
    .where(page.afterSku === undefined ? undefined : gt(products.sku, page.afterSku))
    .orderBy(asc(products.sku))
    .limit(page.limit)
    .all();
}

/** Categories with their numbers of listed SKUs, largest first. */
export function listCategories(db: Database): Promise<{ name: string; count: number }[]> {
  return db.learned("categories", async () =>
    db.shop
      .select({ name: sql<string>`${products.category}`, count: count() })
      .from(products)
      .where(and(isNotNull(products.category), eq(products.listed, true)))
      .groupBy(products.category)
      .all()
      .sort((a, b) => b.count - a.count),
  );
}

export async function hasEverHeldProducts(db: Database): Promise<boolean> {
  return (await readShopMeta<boolean>(db, HELD_PRODUCTS)) === true;
}
