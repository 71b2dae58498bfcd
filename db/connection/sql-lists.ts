import { type Column, type Placeholder, type SQL, sql } from "drizzle-orm";

/** `column IN values`, for a list of any length. A placeholder takes the list as JSON. */
export function among(column: Column, values: (string | number)[] | Placeholder): SQL {
  return sql`${column} in (select value from json_each(${Array.isArray(values) ? JSON.stringify(values) : values}))`;
}

/** A limit written into a prepared statement. Drizzle would bind it, and SQLite then compiles anew on every run. */
export function fixedLimit(rows: number): Placeholder {
  return sql.raw(`${rows}`) as unknown as Placeholder;
}
