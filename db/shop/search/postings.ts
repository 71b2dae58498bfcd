import { LRUCache } from "lru-cache";
import { type Database, prepared } from "@/db/connection/database";

const statements = prepared(({ $client: client }) => ({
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

const MOST_KEPT_IDS = 500_000;

/** A function that gives, in order, the ids of every listed product that has all of some terms. Recent ones are read once. */
export function postingsReader(db: Database): Promise<(...terms: string[]) => readonly number[]> {
  return db.learned("postings", async () => {
    const kept = new LRUCache<string, number[]>({
      maxSize: MOST_KEPT_IDS,
      sizeCalculation: (ids) => ids.length + 50,
      memoMethod: (match) => JSON.parse(statements(db.shop).all.get(match) as string),
    });
    return (...terms) => (terms[0] ? kept.memo(terms.map(quoted).join(" AND ")) : []);
  });
}

/** The ids of some listed products that have all of these terms. */
export async function findIdsWithTerms(db: Database, terms: string[], limit: number): Promise<number[]> {
  if (terms.length === 0) return [];
  return statements(db.shop).some.all(terms.map(quoted).join(" AND "), limit) as number[];
}

export function indexSize(db: Database): Promise<{ count: number; lastId: number }> {
  return db.learned(
    "index-size",
    async () => statements(db.shop).size.get() as { count: number; lastId: number },
  );
}
