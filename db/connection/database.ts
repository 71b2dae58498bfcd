import { setTimeout as sleep } from "node:timers/promises";
import type Sqlite from "better-sqlite3";
import { type Column, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import type PQueue from "p-queue";

export type Connection = BetterSQLite3Database & { $client: Sqlite.Database };

export interface Segmenter {
  /** A text's words, each with its part of speech in Jieba's notation. */
  tag(text: string): { word: string; tag: string }[];
  /** Of the dictionary's nouns that hold a character, the share that end in it. */
  endShare(character: string): number;
}

/**
 * A home's two SQLite files. They are apart so that an import, which holds the shop's one writer for
 * its whole length, never delays a message.
 */
export interface Database {
  /** Products, devices, fit, policies and orders. Read-only, except inside `writeShop`. */
  shop: Connection;
  /** Conversations, requests, accounts and everything else that the server writes as it runs. */
  chat: Connection;
  /** What the search index is built with. Handed on here, its native module stays out of Next's bundle. */
  segmenter: Segmenter;
  /** Runs `work` as one transaction on the shop's data, waiting its turn without blocking the process. */
  writeShop<T>(work: (db: Database) => Promise<T>): Promise<T>;
  /** Where the steps of erasures wait their turn. */
  erasing: PQueue;
  /** Keeps a value derived from the shop's data until any process changes that data. */
  cached<T>(key: string, derive: () => Promise<T>): Promise<T>;
  /** The same for a value that no price, stock or order bears on: it outlasts changes to those. */
  learned<T>(key: string, derive: () => Promise<T>): Promise<T>;
  /** The same shop with an empty chat database in memory, for trials that must leave no record. */
  withScratchChat(): Database;
  close(): void;
}

/** How long a plain statement on chat.db may stop the process while another process commits. */
export const CHAT_BUSY_TIMEOUT_MS = 20;

function sqliteCode(error: unknown): string {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  if (typeof code === "string" && code.startsWith("SQLITE_")) return code;
  return cause ? sqliteCode(cause) : "";
}

/** Tells the faults of the machine, which pass, from those of the program. */
export function storageFault(error: unknown): "locked" | "unwritable" | null {
  const code = sqliteCode(error);
  if (/^SQLITE_(BUSY|LOCKED)/.test(code)) return "locked";
  return /^SQLITE_(FULL|IOERR|READONLY|CANTOPEN)/.test(code) ? "unwritable" : null;
}

/** SQLite's own busy wait would stop the whole process, so this waits between attempts instead. */
export async function retryWhileLocked<T>(attempt: () => T, waitMs: number): Promise<T> {
  const deadline = performance.now() + waitMs;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (storageFault(error) !== "locked" || performance.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** Runs synchronous `work` as one transaction on chat.db. Other requests go on while it waits for a lock. */
export function writeChat<T>(db: Database, work: () => T, waitMs = 2000): Promise<T> {
  const client = db.chat.$client;
  return retryWhileLocked(() => {
    client.exec("PRAGMA busy_timeout = 0");
    try {
      client.exec("BEGIN IMMEDIATE");
      const result = work();
      client.exec("COMMIT");
      return result;
    } finally {
      if (client.inTransaction) client.exec("ROLLBACK");
      client.exec(`PRAGMA busy_timeout = ${CHAT_BUSY_TIMEOUT_MS}`);
    }
  }, waitMs);
}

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

/** `column IN values`, for a list of any length. A placeholder takes the list as JSON. */
export function among(column: Column, values: (string | number)[] | Placeholder): SQL {
  return sql`${column} in (select value from json_each(${Array.isArray(values) ? JSON.stringify(values) : values}))`;
}

/** A limit written into a prepared statement. Drizzle would bind it, and SQLite then compiles anew on every run. */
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
