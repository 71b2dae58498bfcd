// Where the SQL of Drizzle's SQLite builder, and of `Spelling`, must differ for PostgreSQL.
import { getTableColumns, type SQL, sql } from "drizzle-orm";
import { SQLiteAsyncDialect, type SQLiteInsertConfig } from "drizzle-orm/sqlite-core";
import type { Spelling } from "../connection/connection";
import { isSerial } from "./schema";

class Dialect extends SQLiteAsyncDialect {
  /** SQLite numbers a row that is given a null key. PostgreSQL wants the word DEFAULT. */
  override buildInsertQuery(config: SQLiteInsertConfig): SQL {
    const [serial] =
      Object.entries(getTableColumns(config.table)).find(([, column]) => isSerial(column)) ?? [];
    if (!serial || !Array.isArray(config.values)) return super.buildInsertQuery(config);
    const values = config.values.map((row) => ({ [serial]: sql`default`, ...row }));
    return super.buildInsertQuery({ ...config, values });
  }
}

export const dialect = new Dialect({ casing: "snake_case" });

/** Numbers the parameters, and takes the table's name off a conflict's columns. No value is ever in the text. */
export function translate(text: string): string {
  let count = 0;
  return text
    .replaceAll("?", () => `$${++count}`)
    .replace(/on conflict \([^)]*\)/, (target) => target.replace(/"\w+"\./g, ""));
}

/** The last place that a tsvector can give a token. */
const LAST_PLACE = 16_383;

// Tokens are letters and digits only, and are cast, not parsed: no dictionary or extension is involved.
export const SPELLING: Spelling = {
  among: (value, list) => sql`${value} = any(${sql.param(list)})`,
  hint: () => sql.empty(),
  like: (column, pattern) => sql`${column} ilike ${pattern}`,
  tokens: (tokens) =>
    tokens
      .slice(0, LAST_PLACE)
      .map((token, at) => `'${token}':${at + 1}`)
      .join(" "),
  hasRuns(runs) {
    const phrases = runs.map((run) => `'${run.join("' <-> '")}'${[...run.join("")][1] ? "" : ":*"}`);
    return sql`transcript_index.pairs @@ ${phrases.join(" & ")}::tsquery`;
  },
  putTokens:
    "insert into transcript_index (rowid, pairs) values (?, ?) on conflict (rowid) do update set pairs = excluded.pairs",
};
