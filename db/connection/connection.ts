// Queries are written once, with Drizzle's SQLite builder, in the SQL that both databases take.
import type { Column, Placeholder, SQL } from "drizzle-orm";
import { BaseSQLiteDatabase, type SQLiteAsyncDialect } from "drizzle-orm/sqlite-core";
import { type RemoteCallback, SQLiteRemoteSession } from "drizzle-orm/sqlite-proxy";

/** How long a write waits for storage that is locked or away, unless it says otherwise. */
export const WAIT_MS = 2000;

export interface Result {
  /** Lists of values or, for `get`, the first of them. */
  rows: unknown[];
  changes: number;
}

/** Runs one statement. Parameters are written `?`, and a list is one parameter. */
export type Execute = (
  text: string,
  parameters: unknown[],
  method: "run" | "all" | "values" | "get",
) => Promise<Result>;

/** The few phrases that the two databases spell differently. */
export interface Spelling {
  /** `value IN list`, for a list of any length. */
  among(value: Column | SQL, list: readonly (string | number)[] | Placeholder): SQL;
  /** Advice to SQLite's planner. PostgreSQL's takes none. */
  hint(text: string): SQL;
  /** LIKE, blind to the case of Latin letters, with `\` to escape. */
  like(column: Column, pattern: string): SQL;
  /** Tokens in their order, as `transcript_index.pairs` holds them. */
  tokens(tokens: string[]): string;
  /** Holds for a row of `transcript_index` that has every run of tokens. A run of one character is a prefix. */
  hasRuns(runs: string[][]): SQL;
  /** Stores a row of `transcript_index`, given its `rowid` and `pairs`. */
  putTokens: string;
}

export type Connection = BaseSQLiteDatabase<"async", Result> & Spelling & { execute: Execute };

/** Drizzle would wrap each error in one whose message quotes the parameters: shoppers' words, and keys. */
class Session extends SQLiteRemoteSession<Record<string, never>, Record<string, never>> {
  override prepareQuery(
    ...given: Parameters<SQLiteRemoteSession<never, never>["prepareQuery"]>
    // biome-ignore lint/suspicious/noExplicitAny: the method is generic in a way that a spread cannot repeat.
  ): any {
    const queryWithCache = (_text: string, _parameters: unknown[], run: () => unknown): unknown => run();
    return Object.assign(super.prepareQuery(...given), { queryWithCache });
  }
}

export function createConnection(
  execute: Execute,
  dialect: SQLiteAsyncDialect,
  spelling: Spelling,
): Connection {
  const session = new Session(execute as RemoteCallback, dialect, undefined);
  const drizzle = new BaseSQLiteDatabase("async", dialect, session, undefined);
  return Object.assign(drizzle, spelling, { execute }) as unknown as Connection;
}
