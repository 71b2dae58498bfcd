// Writes what search knows of each listed product: its terms, its kind and brand, and its measures.
import { type Database, prepared } from "@/db/connection/database";
import { glossOf, keyOfText } from "./gloss";
import { type Searchable, termsOf } from "./terms";
import { traitsOf } from "./traits";

/** Raise it when terms, traits or glosses change, and every shop's index is rebuilt when it is next opened. */
const INDEX_VERSION = 3;
const VERSION_KEY = "index-version";
const BATCH = 2000;

type Indexer = Pick<Database, "shop" | "segmenter">;

const statements = prepared(({ $client: client }) => ({
  addTerms: client.prepare("INSERT INTO product_terms (rowid, terms) VALUES (?, ?)"),
  addTraits: client.prepare(
    "INSERT INTO product_traits (product_id, kind, brand, gloss_key) VALUES (?, ?, ?, ?)",
  ),
  addMeasure: client.prepare(
    "INSERT OR IGNORE INTO product_measures (product_id, name, unit, amount) VALUES (?, ?, ?, ?)",
  ),
  removals: [
    "product_traits WHERE product_id",
    "product_measures WHERE product_id",
    "product_terms WHERE rowid",
  ].map((rows) => client.prepare(`DELETE FROM ${rows} = ?`)),
}));

// FTS5 writes out its buffer when a rowid goes backwards or another table is written, so terms go last and in order.
export function unindexProducts({ shop }: Indexer, ids: number[]): void {
  const inOrder = ids.toSorted((a, b) => a - b);
  for (const removal of statements(shop).removals) for (const id of inOrder) removal.run(id);
}

export function indexProducts({ shop, segmenter }: Indexer, products: Map<number, Searchable>): void {
  const { addTerms, addTraits, addMeasure } = statements(shop);
  const learned = [...products]
    .sort(([a], [b]) => a - b)
    .map(([id, product]) => ({ id, product, traits: traitsOf(segmenter, product) }));
  for (const { id, product, traits } of learned) {
    addTraits.run(id, traits.kind, traits.brand, keyOfText(glossOf(product)));
    for (const { name, unit, amount } of traits.measures) addMeasure.run(id, name, unit, amount);
  }
  for (const { id, product, traits } of learned) addTerms.run(BigInt(id), termsOf(product, traits));
}

/** Builds the index anew, all or nothing, if other rules than today's wrote it. */
export function rebuildStaleIndex(indexer: Indexer): void {
  const { $client: client } = indexer.shop;
  const stored = client.prepare("SELECT value FROM shop_meta WHERE key = ?").pluck();
  const isCurrent = (): boolean => Number(stored.get(VERSION_KEY)) === INDEX_VERSION;
  // Checked before taking the write lock, so that a current file opens while an import holds it.
  if (isCurrent()) return;
  const page = client.prepare<[number], Omit<Searchable, "attributes"> & { id: number; attributes: string }>(
    `SELECT id, sku, title, category, brand, variant, attributes, description FROM products
      WHERE listed AND id > ? ORDER BY id LIMIT ${BATCH}`,
  );
  const rebuild = client.transaction(() => {
    if (isCurrent()) return;
    client.exec(`DELETE FROM product_traits; DELETE FROM product_measures;
      INSERT INTO product_terms (product_terms) VALUES ('delete-all')`);
    for (let rows = page.all(0); rows[0]; rows = page.all(rows.at(-1)?.id ?? 0))
      indexProducts(
        indexer,
        new Map(rows.map((row) => [row.id, { ...row, attributes: JSON.parse(row.attributes) }])),
      );
    client
      .prepare("INSERT OR REPLACE INTO shop_meta (key, value) VALUES (?, ?)")
      .run(VERSION_KEY, `${INDEX_VERSION}`);
  });
  rebuild.immediate();
}
