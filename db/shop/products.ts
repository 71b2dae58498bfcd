import { and, asc, count, eq, getTableColumns, gt, isNotNull, max, or, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { prepared, recordSaver, rowReader } from "../connection/statements";
import { products } from "../schema/shop/catalog";
import type { Product } from "../schema/shop/records";
import { linkKeys, skuKey } from "./search/keys";
import { indexProducts, unindexProducts } from "./search/product-index";
import type { Searchable } from "./search/terms";
import { markEdition, readShopMeta, writeShopMeta } from "./shop-meta";

const HELD_PRODUCTS = "held-products";
const BATCH = 2000;

const { id: _id, skuKey: _skuKey, linkKey: _linkKey, ...columns } = getTableColumns(products);
/** The columns that make a `Product`. */
export const productColumns = columns;

export const readProduct = rowReader<Product>(columns);

const upsert = recordSaver(products, "id");
const storedColumns = { ...columns, id: products.id };
const readStored = rowReader<Product & { id: number }>(storedColumns);

const statements = prepared((shop) => ({
  // `readProduct` leaves out the id, which is last.
  bySkus: shop
    .select(storedColumns)
    .from(products)
    .where(shop.among(products.sku, sql.placeholder("skus")))
    .prepare(),
  stock: shop
    .update(products)
    .set({ stock: sql`${sql.placeholder("stock")}` })
    .where(shop.among(products.sku, sql.placeholder("skus")))
    .returning({ sku: products.sku })
    .prepare(),
}));

function indexedText(product: Product): string {
  const { listed, title, category, brand, variant, attributes, description } = product;
  return JSON.stringify([listed, title, category, brand, variant, attributes, description]);
}

/** Syncs change these all day, and nothing that is learned of the shop depends on them. */
const OFFER_FIELDS = ["priceCents", "stock", "salePriceCents", "saleStartsAt", "saleEndsAt", "demo"];
const TEACHING_FIELDS = Object.keys(columns).filter(
  (name) => !OFFER_FIELDS.includes(name),
) as (keyof Product)[];
const taughtBy = (product: Product): string => JSON.stringify(TEACHING_FIELDS.map((field) => product[field]));

async function saveBatch(tx: Database, batch: Product[]): Promise<void> {
  const latest = new Map(batch.map((product) => [product.sku, product]));
  const found = (await statements(tx.shop).bySkus.values({ skus: [...latest.keys()] })).map(readStored);
  const stored = new Map(found.map((old) => [old.sku, old]));
  let lastId =
    (
      await tx.shop
        .select({ id: max(products.id) })
        .from(products)
        .get()
    )?.id ?? 0;
  const rows: (typeof products.$inferSelect)[] = [];
  const stale: number[] = [];
  const fresh = new Map<number, Searchable>();
  let teaches = false;
  for (const product of latest.values()) {
    const old = stored.get(product.sku);
    const id = old?.id ?? ++lastId;
    rows.push({
      ...product,
      id,
      skuKey: skuKey(product.sku),
      linkKey: (product.url && linkKeys(product.url)[0]) || null,
    });
    teaches ||= !old || taughtBy(old) !== taughtBy(product);
    if (old && indexedText(old) === indexedText(product)) continue;
    if (old?.listed) stale.push(id);
    if (product.listed) fresh.set(id, product);
  }
  await upsert(tx.shop, rows);
  if (teaches) await markEdition(tx);
  // After the rows, not between them: each write to another table makes FTS5 write out its buffer.
  await unindexProducts(tx, stale);
  await indexProducts(tx, fresh);
}

/** Adds or replaces products by SKU, with their search terms. Long lists are written much faster than single rows. */
export async function saveProducts(tx: Database, list: Product[]): Promise<void> {
  if (list.length > 0) await writeShopMeta(tx, HELD_PRODUCTS, true);
  for (let at = 0; at < list.length; at += BATCH) await saveBatch(tx, list.slice(at, at + BATCH));
}

/** Deletes products with their fit rows, and says how many there were. */
export async function deleteProducts(tx: Database, skus: string[]): Promise<number> {
  const deleted = await tx.shop
    .delete(products)
    .where(tx.shop.among(products.sku, skus))
    .returning({ id: products.id, listed: products.listed })
    .all();
  await unindexProducts(
    tx,
    deleted.filter(({ listed }) => listed).map(({ id }) => id),
  );
  if (deleted[0]) await markEdition(tx);
  return deleted.length;
}

/** Sets stock, and gives back the SKUs that the shop does not have. */
export async function setStock(tx: Database, levels: Pick<Product, "sku" | "stock">[]): Promise<string[]> {
  const byLevel = new Map<number | null, string[]>();
  for (const [sku, stock] of new Map(levels.map(({ sku, stock }) => [sku, stock])))
    if (!byLevel.get(stock)?.push(sku)) byLevel.set(stock, [sku]);
  const known = new Set<unknown>();
  for (const [stock, skus] of byLevel)
    for (const [sku] of await statements(tx.shop).stock.values({ stock, skus })) known.add(sku);
  return levels.flatMap(({ sku }) => (known.has(sku) ? [] : sku));
}

/** The products with exactly these SKUs, delisted ones too, in the order asked. */
export async function findProducts(db: Database, skus: string[]): Promise<Product[]> {
  if (skus.length === 0) return [];
  const rows = (await statements(db.shop).bySkus.values({ skus })).map(readProduct);
  const found = new Map(rows.map((product) => [product.sku, product]));
  return [...new Set(skus)].flatMap((sku) => found.get(sku) ?? []);
}

/** The categories of the products that go by these titles, with or without their variant. It reads every product. */
export async function categoriesByTitle(
  db: Database,
  titles: string[],
): Promise<{ title: string; category: string | null }[]> {
  const { title, variant, category } = products;
  const inFull = sql<string | null>`${title} || ' ' || ${variant}`;
  const rows = await db.shop
    .selectDistinct({ title, inFull, category })
    .from(products)
    .where(or(db.shop.among(title, titles), db.shop.among(inFull, titles)))
    .all();
  return titles.flatMap((title) =>
    rows.flatMap((row) =>
      row.title === title || row.inFull === title ? { title, category: row.category } : [],
    ),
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
    (
      await db.shop
        .select({ name: sql<string>`${products.category}`, count: count() })
        .from(products)
        .where(and(isNotNull(products.category), eq(products.listed, true)))
        .groupBy(products.category)
        .orderBy(products.category)
        .all()
    ).sort((a, b) => b.count - a.count),
  );
}

export async function hasEverHeldProducts(db: Database): Promise<boolean> {
  return (await readShopMeta<boolean>(db, HELD_PRODUCTS)) === true;
}
