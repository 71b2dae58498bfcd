// What the catalogue as a whole has taught: its kinds, brands, attributes and measures.
import { type Database, prepared } from "@/db/connection/database";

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

const tallyOf = (name: string, rows: string): string =>
  `SELECT ${name} AS name, count(*) AS count FROM ${rows} GROUP BY 1 HAVING name IS NOT NULL ORDER BY 2 DESC, 1`;

const statements = prepared(({ $client: client }) => ({
  kinds: client.prepare<[], Tally>(`${tallyOf("kind", "product_traits")} LIMIT 3000`),
  brands: client.prepare<[], Tally>(tallyOf("brand", "product_traits")),
  attributes: client.prepare<[], Tally>(
    tallyOf(
      "key",
      `(SELECT attributes FROM products WHERE listed LIMIT ${SAMPLE}) p, json_each(p.attributes)`,
    ),
  ),
  measures: client.prepare<[string], Omit<StatedMeasure, "amounts"> & { amounts: string }>(
    `SELECT name, unit, count(DISTINCT product_id) AS count, json_group_array(DISTINCT amount) AS amounts
      FROM json_each(?) j CROSS JOIN product_measures ON product_id = j.value GROUP BY 1, 2 ORDER BY 3 DESC, 1`,
  ),
  someIds: client.prepare<[], number>(`SELECT product_id FROM product_traits LIMIT ${SAMPLE}`).pluck(),
  delisted: client
    .prepare<[], string>("SELECT DISTINCT title FROM products WHERE NOT listed LIMIT 5000")
    .pluck(),
}));

/** Commonest first. */
export function tally(db: Database, what: "kinds" | "brands" | "attributes"): Promise<Tally[]> {
  return db.learned(`tally:${what}`, async () => statements(db.shop)[what].all());
}

/** The measures that these products state or, given null, the catalogue's. Commonest first. */
export async function measuresAmong(db: Database, ids: readonly number[] | null): Promise<StatedMeasure[]> {
  const { measures, someIds } = statements(db.shop);
  return measures.all(JSON.stringify(ids?.slice(0, SAMPLE) ?? someIds.all())).map((measure) => ({
    ...measure,
    amounts: (JSON.parse(measure.amounts) as number[]).sort((a, b) => a - b),
  }));
}

export async function listDelistedTitles(db: Database): Promise<string[]> {
  return statements(db.shop).delisted.all();
}
