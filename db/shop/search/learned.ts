// What the catalogue as a whole has taught: its kinds, brands, attributes and measures.

import { count, countDistinct, desc, eq, isNotNull, min, sql } from "drizzle-orm";
import type { Database } from "@/db/connection/database";
import { fixedLimit, prepared } from "../../connection/statements";
import { productMeasures, products, productTraits } from "../../schema/shop/catalog";

/** Enough products to know what a kind's attributes and measures are. */
const SAMPLE = 2000;

export interface Tally {
  name: string;
  count: number;
}

/** A figure that products state, with the amounts that occur, smallest first. */
export interface StatedMeasure extends Tally {
  unit: string;
  amounts: number[];
}

const MOST_TALLIED = { kind: 3000, brand: -1 };
const byCountAndName = (a: Tally, b: Tally): number =>
  b.count - a.count || (a.name < b.name ? -1 : Number(a.name > b.name));

function tallyTraits({ shop }: Database, trait: "kind" | "brand"): Promise<Tally[]> {
  const column = productTraits[trait];
  return shop
    .select({ name: sql<string>`${column}`, count: count() })
    .from(productTraits)
    .where(isNotNull(column))
    .groupBy(column)
    .orderBy(desc(count()), column)
    .limit(MOST_TALLIED[trait])
    .all();
}

async function tallyAttributes({ shop }: Database): Promise<Tally[]> {
  const { attributes, listed, id } = products;
  const rows = await shop
    .select({ attributes })
    .from(products)
    .where(eq(listed, true))
    .orderBy(id)
    .limit(SAMPLE)
    .all();
  const counts = new Map<string, number>();
  for (const name of rows.flatMap((row) => Object.keys(row.attributes)))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  return Array.from(counts, ([name, count]) => ({ name, count })).sort(byCountAndName);
}

/** Commonest first. */
export function tally(db: Database, what: "kinds" | "brands" | "attributes"): Promise<Tally[]> {
  return db.learned(`tally:${what}`, () =>
    what === "attributes" ? tallyAttributes(db) : tallyTraits(db, what === "kinds" ? "kind" : "brand"),
  );
}

const statements = prepared((shop) => {
  const { productId, name, unit, amount } = productMeasures;
  const ofIds = shop.among(productId, sql.placeholder("ids"));
  const first = productTraits.productId;
  return {
    counts: shop
      .select({ name, unit, count: countDistinct(productId) })
      .from(productMeasures)
      .where(ofIds)
      .groupBy(name, unit)
      .orderBy(desc(countDistinct(productId)), name, unit)
      .prepare(),
    amounts: shop
      .selectDistinct({ name, unit, amount })
      .from(productMeasures)
      .where(ofIds)
      .orderBy(amount)
      .prepare(),
    someIds: shop.select({ first }).from(productTraits).orderBy(first).limit(fixedLimit(SAMPLE)).prepare(),
  };
});

/** The measures that these products state or, given null, the catalogue's. Commonest first. */
export async function measuresAmong(db: Database, among: readonly number[] | null): Promise<StatedMeasure[]> {
  const { counts, amounts, someIds } = statements(db.shop);
  const ids = among?.slice(0, SAMPLE) ?? (await someIds.values()).flat();
  const [counted, stated] = await Promise.all([counts.all({ ids }), amounts.values({ ids })]);
  const measures = new Map<string, StatedMeasure>(
    counted.map((row) => [`${row.unit} ${row.name}`, { ...row, amounts: [] }]),
  );
  for (const [name, unit, amount] of stated) measures.get(`${unit} ${name}`)?.amounts.push(amount);
  return [...measures.values()];
}

export async function listDelistedTitles({ shop }: Database): Promise<string[]> {
  const { title, listed, id } = products;
  const titles = shop.select({ title }).from(products).where(eq(listed, false)).groupBy(title);
  return (await titles.orderBy(min(id)).limit(5000).values()).flat();
}
