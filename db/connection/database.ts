import type PQueue from "p-queue";
import type { Connection } from "./connection";
import type { Peers } from "./peers";

export interface Segmenter {
  /** A text's words, each with its part of speech in Jieba's notation. */
  tag(text: string): { word: string; tag: string }[];
  /** Of the dictionary's nouns that hold a character, the share that end in it. */
  endShare(character: string): number;
}

/** The ids, in order, of the listed products that have all of these terms; all of them unless `limit` is given. */
export type Postings = (terms: string[], limit?: number) => number[];

/** The inverted index of listed products. */
export interface TermIndex {
  add<Product extends { id: number }>(
    shop: Connection,
    products: Product[],
    termsOf: (product: Product) => string,
  ): Promise<void>;
  remove(shop: Connection, ids: number[]): Promise<void>;
  clear(shop: Connection): Promise<void>;
  /** It is synchronous once opened, since reading one sentence consults it scores of times. */
  open(shop: Connection): Promise<Postings>;
}

/** Finds the products' vectors that lie near another. */
export interface NearestIndex {
  has(key: number): boolean;
  add(vectors: Map<number, Float32Array>): Promise<void>;
  keepOnly(keys: Set<number>): Promise<void>;
  /** About `count` keys, in no order. */
  nearest(vector: Float32Array, count: number): Promise<number[]>;
}

/** All that differs between SQLite and PostgreSQL, beside what a `Connection` spells. */
export interface Engine {
  /** Products, devices, fit, knowledge and orders. Written only inside `writeShop`. */
  shop: Connection;
  /** Conversations, requests, accounts and everything else that the server writes as it runs. */
  chat: Connection;
  /** One transaction, and the shop's only writer. It waits its turn without blocking the process. */
  inShop<T>(work: (shop: Connection) => Promise<T>): Promise<T>;
  /** One transaction, which waits up to `waitMs` for storage that is locked or away. */
  inChat<T>(subject: string, work: (chat: Connection) => Promise<T>, waitMs: number): Promise<T>;
  /** Adds a subject to those that an open transaction has to itself. */
  lock(chat: Connection, subject: string): Promise<void>;
  /** For a backup: reads that all see one moment, while others go on writing. */
  asOfNow<T>(work: (both: Pick<Engine, "shop" | "chat">) => Promise<T>): Promise<T>;
  /** For a restore: one transaction over everything, in which rows bring their own numbers. */
  replaceAll(work: (both: Pick<Engine, "shop" | "chat">) => Promise<void>): Promise<void>;
  /** `data` changes with any write to the shop, and `edition` with `markEdition`. */
  version(of: "data" | "edition"): unknown;
  terms: TermIndex;
  /** Where the `vectors` table is. */
  vectors(): Connection;
  /** The database's own index for an encoder's vectors, where it has one. */
  nearestIndex(encoder: string, dimensions: number): Promise<NearestIndex | undefined>;
  /** Gets rid of the copies of erased rows, as far as the database lets a client. */
  scrub(): Promise<void>;
  peers: Peers;
  /** Settles once the database is reached and migrated. Statements wait for that by themselves. */
  ready(): Promise<void>;
  close(): Promise<void>;
}

/** A shop's storage. The shop's data and the chat's are written apart, so that an import never delays a message. */
export interface Database extends Pick<Engine, "shop" | "chat" | "peers" | "close"> {
  /** For db/ alone. */
  engine: Engine;
  /** What the search index is built with. Handed on here, its native module stays out of Next's bundle. */
  segmenter: Segmenter;
  writeShop<T>(work: (tx: Database) => Promise<T>): Promise<T>;
  /**
   * Runs `work` as one transaction on the chat's data. No two with one `subject` run at once, in any process.
   * It may be run again from its start, and must use `tx` alone and wait for nothing else.
   */
  writeChat<T>(subject: Subject, work: (tx: Database) => Promise<T>, waitMs?: number): Promise<T>;
  /** Where the steps of erasures wait their turn. */
  erasing: PQueue;
  /** Keeps a value derived from the shop's data until any process changes that data. */
  cached<T>(key: string, derive: () => Promise<T>): Promise<T>;
  /** The same for a value that no price, stock or order bears on: it outlasts changes to those. */
  learned<T>(key: string, derive: () => Promise<T>): Promise<T>;
  /** The same shop with an empty chat database in memory, for trials that must leave no record. */
  withScratchChat(): Database;
}

type Subject =
  | `${"conversation" | "visitor" | "order" | "source"}:${string}`
  | "accounts"
  | "checks"
  | "erasure"
  | "guesses"
  | "photos"
  | "requests"
  | "settings";
