import type { Cell, Row, Table } from "../table/types";
import type { Kind, Warn } from "../types";

/** A row under native column names. A column that it lacks is left alone. */
export interface NativeRow {
  number: number;
  cells: Record<string, Cell>;
  attributes?: [name: string, text: string][];
  /** The platform counts this product's stock, but the file does not give the count. */
  uncounted?: boolean;
}

export interface Translation {
  rows: NativeRow[];
  /** An order's rows are sub-orders, each with its own status and payment. */
  subOrders?: boolean;
}

export interface LayoutContext {
  table: Table;
  /** Reads the first filled one of the named columns, and notes that they feed `target`. */
  pick(target: string | null, ...names: string[]): (row: Row) => Cell;
  warn: Warn;
  /** The shop's own site, for exports that hold no links. */
  site: string | undefined;
}

/** A platform's export. */
export interface Layout {
  name: string;
  kind: Kind;
  /** Headers that it always has; `a|b` is either. */
  signature: string[];
  translate(context: LayoutContext): Translation;
}
