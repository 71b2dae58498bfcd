// Products' terms in FTS5, whose table `product_terms` has a product's id as its rowid.
import type Driver from "better-sqlite3";
import type { Postings, TermIndex } from "../connection/database";

// Anything that the tokenizer would split on would make a phrase, which this index cannot answer.
const quoted = (term: string): string => `"${term.replace(/[^a-z\d\u0080-\uffff]/g, "")}"`;

export function postingsIn(driver: Driver.Database): Postings {
  const matching = "FROM product_terms WHERE product_terms MATCH ?";
  const all = driver.prepare(`SELECT json_group_array(rowid) ${matching}`).pluck();
  // SQLite compiles a statement anew each time that a bare LIMIT is bound.
  const some = driver.prepare(`SELECT rowid ${matching} LIMIT ? + 0`).pluck();
  return (terms, limit) => {
    const match = terms.map(quoted).join(" AND ");
    return limit === undefined ? JSON.parse(all.get(match) as string) : some.all(match, limit);
  };
}

/** FTS5 writes out its buffer when a rowid goes backwards, so ids are best given in order. */
export function termWriter(driver: Driver.Database): {
  add(id: number, terms: string): unknown;
  remove(id: number): unknown;
} {
  const add = driver.prepare("INSERT INTO product_terms (rowid, terms) VALUES (?, ?)");
  const remove = driver.prepare("DELETE FROM product_terms WHERE rowid = ?");
  return { add: (id, terms) => add.run(BigInt(id), terms), remove: (id) => remove.run(id) };
}

/** `driverOf` gives the handle behind a connection, so that a transaction finds its own products. */
export function createTermIndex(
  writer: Driver.Database,
  driverOf: (shop: unknown) => Driver.Database,
): TermIndex {
  const { add, remove } = termWriter(writer);
  return {
    async add(_shop, products, termsOf) {
      for (const product of products) add(product.id, termsOf(product));
    },
    remove: async (_shop, ids) => ids.forEach(remove),
    clear: async () => void writer.exec("INSERT INTO product_terms (product_terms) VALUES ('delete-all')"),
    open: async (shop) => postingsIn(driverOf(shop)),
  };
}
