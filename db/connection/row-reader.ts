import type { Column } from "drizzle-orm";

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
