// Helpers for the statements that run most often.
import { type Column, getTableColumns, getTableName, type Placeholder, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Connection } from "./connection";

/** Statements come in these sizes only, so that each is prepared once. */
const ROWS_AT_ONCE = [200, 20, 1];

export const nameOf = (column: Column): string => toSnakeCase(column.name);

/**
 * Turns the `values()` of a select of these columns into records. Drizzle's own `all()` works out each
 * column's kind again for every cell, which costs more than the query.
 */
export function rowReader<Row>(columns: Record<keyof Row, Column>): (values: unknown[]) => Row {
  const fields = Object.entries<Column>(columns);
  return (values) => {
    const row: Record<string, unknown> = {};
    fields.forEach(([name, column], at) => {
      row[name] = values[at] === null ? null : column.mapFromDriverValue(values[at]);
    });
    return row as Row;
  };
}

/** A limit written into the statement. Drizzle would bind it, and SQLite then compiles anew on every run. */
export function fixedLimit(rows: number): Placeholder {
  return sql.raw(`${rows}`) as unknown as Placeholder;
}

const statements = new WeakMap<Connection, Map<unknown, unknown>>();

/** Builds a hot statement once for each connection: building costs more than running most of them. */
export function prepared<T>(build: (connection: Connection) => T): (connection: Connection) => T {
  return (connection) => {
    const known = statements.get(connection) ?? new Map<unknown, unknown>();
    if (!known.has(build)) statements.set(connection, known.set(build, build(connection)));
    return known.get(build) as T;
  };
}

const quoted = (names: string[]): string => names.map((name) => `"${name}"`).join(", ");

/**
 * Gives a function that inserts rows, many to a statement. An import spends most of its time in these. `valuesOf` is
 * called a statement at a time, so that what it makes is short-lived garbage.
 */
export function rowInserter(table: string, names: string[], onConflict = "") {
  const row = `(${names.map(() => "?")})`;
  const sized = ROWS_AT_ONCE.map((size) => ({
    size,
    text: `insert into "${table}" (${quoted(names)}) values ${Array(size).fill(row)} ${onConflict}`,
  }));
  return async <Row>(
    connection: Connection,
    rows: Row[],
    valuesOf = (one: Row) => one as unknown[],
  ): Promise<void> => {
    let at = 0;
    for (const { size, text } of sized)
      for (; rows.length - at >= size; at += size)
        await connection.execute(
          text,
          ([] as unknown[]).concat(...rows.slice(at, at + size).map(valuesOf)),
          "run",
        );
  };
}

/** Gives a function that adds records or replaces those with the same `key`. Of two with one key, the later counts. */
export function recordSaver<Table extends SQLiteTable, Row = Table["$inferSelect"]>(
  table: Table,
  ...key: (keyof NoInfer<Row> & string)[]
): (connection: Connection, records: Row[]) => Promise<void> {
  const columns: Record<string, Column> = getTableColumns(table);
  const fields = Object.entries(columns) as [keyof Row, Column][];
  const names = Object.values(columns).map(nameOf);
  const keys = key.map(toSnakeCase);
  const others = names.flatMap((name) => (keys.includes(name) ? [] : `"${name}" = excluded."${name}"`));
  const action = others[0] ? `update set ${others}` : "nothing";
  const insert = rowInserter(getTableName(table), names, `on conflict (${quoted(keys)}) do ${action}`);
  const stored = (record: Row): unknown[] =>
    fields.map(([field, column]) => {
      const value = record[field] ?? column.default ?? null;
      return value === null ? null : column.mapToDriverValue(value);
    });
  return (connection, records) => {
    const latest = new Map(records.map((record) => [key.map((field) => record[field]).join("\0"), record]));
    return insert(connection, [...latest.values()], stored);
  };
}
