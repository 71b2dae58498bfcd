/** Undefined is a value that the file does not give (a missing JSON key), as opposed to an empty one. */
export type Cell = string | undefined;

export interface Row {
  /** See places.ts. */
  number: number;
  cells: Cell[];
  /** By column, what a workbook stores in those number cells that hold or show decimals. */
  numbers?: Record<number, number | undefined>;
  /** The columns in which it only repeats a merged cell above. */
  repeats?: number[];
  hidden?: boolean;
}

/** A file's grid as it lies there: title, header, data and totals alike. */
export interface Sheet {
  name?: string;
  rows: Row[];
  /** Split at a separator, so a stray one shifts the cells after it. */
  delimited?: boolean;
  /** Rows leave out their empty cells. */
  ragged?: boolean;
  hiddenColumns?: [from: number, to: number][];
}

export interface Table {
  headerRow: number;
  /** Trimmed; empty for a column that has no name. */
  headers: string[];
  rows: Row[];
}
