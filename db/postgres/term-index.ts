// PostgreSQL keeps each product's terms, numbered by when they changed. A process that searches follows those changes
// into an FTS5 index in a temporary file, so both databases match alike, and matching costs PostgreSQL nothing.
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type Driver from "better-sqlite3";
import type { Connection } from "../connection/connection";
import type { TermIndex } from "../connection/database";
import { rowInserter } from "../connection/statements";
import { Sqlite } from "../sqlite/driver";
import { postingsIn, termWriter } from "../sqlite/term-index";

const PAGE = 500;
/** After a large import, searches go on with the index as far as it has got. */
const CATCH_UP_MS = 300;

const put = rowInserter(
  "product_terms",
  ["rowid", "terms"],
  "on conflict (rowid) do update set terms = excluded.terms, change = excluded.change",
);
// A row with no terms stays, to tell followers of the removal.
const REMOVE = "update product_terms set terms = null, change = default where terms is not null";

/** `onCaughtUp` is called when searches have been using an index that was behind. */
export function createTermIndex(
  committed: Connection,
  onCaughtUp: () => void,
): TermIndex & { close(): void } {
  let local: Driver.Database | undefined;
  let seen = 0;
  let following: Promise<unknown> = Promise.resolve();
  let [filled, behind] = [false, false];

  // The shop has one writer at a time, so changes are committed in the order of their numbers.
  const follow = async (driver: Driver.Database): Promise<void> => {
    const { add, remove } = termWriter(driver);
    const apply = driver.transaction((rows: [number, number, string | null][]) => {
      for (const [, id] of rows) remove(id);
      for (const [, id, terms] of rows) if (terms !== null) add(id, terms);
    });
    for (let more = true; more; await setImmediate()) {
      const text = `select change, rowid, terms from product_terms where change > ? order by change limit ${PAGE}`;
      const rows = (await committed.execute(text, [seen], "values")).rows as Parameters<typeof apply>[0];
      apply(rows.toSorted((a, b) => a[1] - b[1]));
      seen = rows.at(-1)?.[0] ?? seen;
      more = rows.length === PAGE;
    }
    filled = true;
  };
  const settle = (): void => {
    if (behind) onCaughtUp();
    behind = false;
  };

  return {
    add: (shop, products, termsOf) => put(shop, products, (product) => [product.id, termsOf(product)]),
    async remove(shop, ids) {
      await shop.execute(`${REMOVE} and rowid = any(?)`, [ids], "run");
    },
    async clear(shop) {
      await shop.execute(REMOVE, [], "run");
    },
    async open() {
      local ??= new Sqlite("").exec(
        "CREATE VIRTUAL TABLE product_terms USING fts5(terms, content='', contentless_delete=1, detail=none, tokenize='ascii')",
      );
      const driver = local;
      const caughtUp = following.then(() => follow(driver));
      following = caughtUp.then(settle, settle);
      const late = filled ? [sleep(CATCH_UP_MS, true, { ref: false })] : [];
      if (await Promise.race([caughtUp, ...late])) behind = true;
      return postingsIn(driver);
    },
    close: () => void local?.close(),
  };
}
