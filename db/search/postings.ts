import { LRUCache } from "lru-cache";
import { type Database, prepared } from "../database";
import { type Searchable, termsOf } from "./terms";

const statements = prepared(({ $client: client }) => ({
  add: client.prepare("INSERT INTO product_terms (rowid, terms) VALUES (?, ?)"),
  remove: client.prepare("DELETE FROM product_terms WHERE rowid = ?"),
  all: client
    .prepare("SELECT json_group_array(rowid) FROM product_terms WHERE product_terms MATCH ?")
    .pluck(),
  // SQLite compiles a statement anew each time that a bare LIMIT is bound.
  some: client.prepare("SELECT rowid FROM product_terms WHERE product_terms MATCH ? LIMIT ? + 0").pluck(),
  size: client.prepare(
    "SELECT (SELECT count(*) FROM products) AS count, (SELECT coalesce(max(id), 0) FROM products) AS lastId",
  ),
}));

// Anything that the tokenizer would split on would make a phrase, which this index cannot answer.
const quoted = (term: string): string => `"${term.replace(/[^a-z\d\u0080-\uffff]/g, "")}"`;

// FTS5 writes out its buffer whenever a rowid goes backwards, so both of these work in order.
export function unindexProducts(tx: Database, ids: number[]): void {
  for (const id of ids.toSorted((a, b) => a - b)) statements(tx.shop).remove.run(id);
}

export function indexProducts(tx: Database, products: Map<number, Searchable>): void {
  for (const [id, product] of [...products].sort(([a], [b]) => a - b)) {
    statements(tx.shop).add.run(BigInt(id), termsOf(product));
  }
}

const MOST_KEPT_IDS = 500_000;

/** A function that gives the ids of every listed product that has a term. Recent terms are read once. */
export function postingsReader(db: Database): Promise<(term: string) => readonly number[]> {
  return db.cached("postings", async () => {
    const kept = new LRUCache<string, number[]>({
      maxSize: MOST_KEPT_IDS,
      sizeCalculation: (ids) => ids.length + 50,
      memoMethod: (term) => JSON.parse(statements(db.shop).all.get(quoted(term)) as string),
    });
    return (term) => kept.memo(term);
  });
}

/** The ids of some listed products that have all of these terms. */
export async function findIdsWithTerms(db: Database, terms: string[], limit: number): Promise<number[]> {
  if (terms.length === 0) return [];
  return statements(db.shop).some.all(terms.map(quoted).join(" AND "), limit) as number[];
}

export function indexSize(db: Database): Promise<{ count: number; lastId: number }> {
  return db.cached(
    "index-size",
    async () => statements(db.shop).size.get() as { count: number; lastId: number },
  );
}
