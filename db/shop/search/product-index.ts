// Writes what search knows of each listed product: its terms, its kind and brand, and its measures.

import { and, eq, gt } from "drizzle-orm";
import type { Database } from "@/db/connection/database";
import { rowInserter } from "../../connection/statements";
import { productMeasures, products, productTraits } from "../../schema/shop/catalog";
import { markEdition, readShopMeta, writeShopMeta } from "../shop-meta";
import { glossOf, keyOfText } from "./gloss";
import { type Searchable, termsOf } from "./terms";
import { traitsOf } from "./traits";

/** Raise it when terms, traits or glosses change, and every shop's index is rebuilt when it is next opened. */
const INDEX_VERSION = 4;
const VERSION_KEY = "index-version";
const BATCH = 2000;

const addTraits = rowInserter("product_traits", ["product_id", "kind", "brand", "gloss_key"]);
const addMeasures = rowInserter(
  "product_measures",
  ["product_id", "name", "unit", "amount"],
  "on conflict do nothing",
);

// FTS5 writes out its buffer when a rowid goes backwards or another table is written, so terms go last and in order.
export async function unindexProducts({ shop, engine }: Database, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  for (const table of [productTraits, productMeasures])
    await shop.delete(table).where(shop.among(table.productId, ids)).run();
  await engine.terms.remove(
    shop,
    ids.toSorted((a, b) => a - b),
  );
}

export async function indexProducts(
  { shop, segmenter, engine }: Database,
  listed: Map<number, Searchable>,
): Promise<void> {
  const learned = [...listed]
    .sort(([a], [b]) => a - b)
    .map(([id, product]) => ({ id, product, traits: traitsOf(segmenter, product) }));
  await addTraits(shop, learned, ({ id, product, traits }) => [
    id,
    traits.kind,
    traits.brand,
    keyOfText(glossOf(product)),
  ]);
  await addMeasures(
    shop,
    learned.flatMap(({ id, traits }) =>
      traits.measures.map(({ name, unit, amount }) => [id, name, unit, amount]),
    ),
  );
  await engine.terms.add(shop, learned, ({ product, traits }) => termsOf(product, traits));
}

export async function rebuildIndex(tx: Database): Promise<void> {
  for (const table of [productTraits, productMeasures]) await tx.shop.delete(table).run();
  await tx.engine.terms.clear(tx.shop);
  const { id, sku, title, category, brand, variant, attributes, description, listed } = products;
  const after = (last = 0) =>
    tx.shop
      .select({ id, sku, title, category, brand, variant, attributes, description })
      .from(products)
      .where(and(eq(listed, true), gt(id, last)))
      .orderBy(id)
      .limit(BATCH)
      .all();
  for (let rows = await after(); rows[0]; rows = await after(rows.at(-1)?.id))
    await indexProducts(tx, new Map(rows.map((row) => [row.id, row])));
  await writeShopMeta(tx, VERSION_KEY, INDEX_VERSION);
  await markEdition(tx);
}

/** Builds the index anew, all or nothing, if other rules than today's wrote it. */
export async function rebuildStaleIndex(db: Database): Promise<void> {
  const isCurrent = async (on: Database): Promise<boolean> =>
    (await readShopMeta(on, VERSION_KEY)) === INDEX_VERSION;
  // Checked before taking the write lock, so that a current shop opens while an import holds it.
  if (!(await isCurrent(db))) await db.writeShop(async (tx) => (await isCurrent(tx)) || rebuildIndex(tx));
}
