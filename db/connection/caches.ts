// Values derived from the shop's data. Commands in other processes write too, so each read checks the file's version.
import type { Connection, Database } from "./database";

/** Syncs change these all day, and nothing that is learned of the shop depends on them. */
const OFFER_COLUMNS = ["price_cents", "stock", "sale_price_cents", "sale_starts_at", "sale_ends_at", "demo"];
const TEACHING_TABLES = [
  "products",
  "devices",
  "fit",
  "synonyms",
  "knowledge",
  "knowledge_scopes",
  "request_kinds",
];
const EDITION = "edition";

/** Gives a function that, called before a commit, marks a new edition if more than prices, stock or orders changed. */
export function watchEditions({ $client: client }: Connection): () => void {
  let changed = false;
  client.function("note_change", () => {
    changed = true;
    return null;
  });
  for (const table of TEACHING_TABLES) {
    const columns = (client.pragma(`table_info(${table})`) as { name: string }[]).map(({ name }) => name);
    const differs = columns.flatMap((name) =>
      OFFER_COLUMNS.includes(name) ? [] : `old."${name}" IS NOT new."${name}"`,
    );
    for (const [event, when] of Object.entries({ insert: "1", delete: "1", update: differs.join(" OR ") }))
      client.exec(
        `CREATE TEMP TRIGGER ${table}_${event} AFTER ${event} ON main.${table} WHEN ${when} BEGIN SELECT note_change(); END`,
      );
  }
  const mark = client.prepare(
    "INSERT INTO shop_meta VALUES (?, 1) ON CONFLICT DO UPDATE SET value = value + 1",
  );
  return () => {
    if (changed) mark.run(EDITION);
    changed = false;
  };
}

function cacheBy(version: () => unknown): Database["cached"] {
  const values = new Map<string, Promise<unknown>>();
  let seen: unknown;
  return <T>(key: string, derive: () => Promise<T>) => {
    const now = version();
    if (now !== seen) values.clear();
    seen = now;
    if (!values.has(key)) {
      const value = derive();
      values.set(key, value);
      value.catch(() => values.delete(key));
    }
    return values.get(key) as Promise<T>;
  };
}

export function createCaches({ $client: client }: Connection): Pick<Database, "cached" | "learned"> {
  const dataVersion = client.prepare("PRAGMA data_version").pluck();
  const edition = client.prepare("SELECT value FROM shop_meta WHERE key = ?").pluck();
  return { cached: cacheBy(() => dataVersion.get()), learned: cacheBy(() => edition.get(EDITION)) };
}
