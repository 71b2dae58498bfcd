import { sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Database } from "@/db/connection/database";
import type { Postings } from "../../connection/database";

/** About 16 MB. In a large shop one common character has tens of thousands. */
const MOST_KEPT_IDS = 2_000_000;

const postingsOf = (db: Database): Promise<Postings> =>
  db.learned("term-index", () => db.engine.terms.open(db.shop));

/** A function that gives, in order, the ids of every listed product that has all of some terms. Recent ones are read once. */
export function postingsReader(db: Database): Promise<(...terms: string[]) => readonly number[]> {
  return db.learned("postings", async () => {
    const postings = await postingsOf(db);
    const kept = new LRUCache<string, number[]>({
      maxSize: MOST_KEPT_IDS,
      sizeCalculation: (ids) => ids.length + 50,
      memoMethod: (terms) => postings(terms.split("\n")),
    });
    return (...terms) => (terms[0] ? kept.memo(terms.join("\n")) : []);
  });
}

/** The ids of some listed products that have all of these terms. */
export async function findIdsWithTerms(db: Database, terms: string[], limit: number): Promise<number[]> {
  return terms.length > 0 ? (await postingsOf(db))(terms, limit) : [];
}

export function indexSize(db: Database): Promise<{ count: number; lastId: number }> {
  return db.learned("index-size", async () => {
    const [count, lastId] = await db.shop.get<[number, number]>(
      sql`select (select count(*) from products), (select coalesce(max(id), 0) from products)`,
    );
    return { count, lastId };
  });
}
