/** Undefined is a value that the file does not give (a missing JSON key), as opposed to an empty one. */
export type Cell = string | undefined;

export interface Row {
  number: number;
  cells: Cell[];
}

/** A file's grid as it lies there: title, header, data and totals alike. */
export interface Sheet {
  name?: string;
  rows: Row[];
  /** Split at a separator, so a stray one shifts the cells after it. */
  delimited?: boolean;
}

export interface Table {
  headerRow: number;
  /** Trimmed; empty for a column that has no name. */
  headers: string[];
  rows: Row[];
}
