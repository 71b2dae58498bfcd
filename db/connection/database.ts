import type Sqlite from "better-sqlite3";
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

const statements = new WeakMap<Connection, Map<unknown, unknown>>();

/** Builds a hot statement once for each connection: building costs more than running most of them. */
export function prepared<T>(build: (connection: Connection) => T): (connection: Connection) => T {
  return (connection) => {
    const known = statements.get(connection) ?? new Map<unknown, unknown>();
    if (!known.has(build)) statements.set(connection, known.set(build, build(connection)));
    return known.get(build) as T;
  };
}
