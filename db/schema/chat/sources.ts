// What changes with every run of a source. It is here, since any write to shop.db empties the caches.
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** `changes` becomes a full pass when one is due. `webhook` reads only what it was told of, and `test` writes nothing. */
export type RunMode = "changes" | "full" | "webhook" | "test";
export type RunOutcome = "running" | "done" | "unchanged" | "waiting" | "held" | "failed";

/** What a file was like when it was last imported. */
export interface FileMark {
  hash: string;
  etag?: string;
  lastModified?: string;
  /** A file on disk: its name, size and time. */
  stamp?: string;
  writtenAt?: number;
  /** Set when it had faulty rows, which other imports may yet make sound. */
  retryAt?: number;
}

export interface SourceState {
  /** What the source points at. When that changes, the rest no longer holds. */
  target?: string;
  /** Products, and orders, are known to be complete up to these moments. */
  productsAt?: number;
  ordersAt?: number;
  fullAt?: number;
  file?: FileMark;
  /** Runs that have failed in a row. */
  failures?: number;
  /** Runs in a row that have found their file unfinished. */
  waits?: number;
  /** The troubles that the owner has been told of since the last sound run. */
  told?: string[];
  last?: { at: number; outcome: RunOutcome };
}

export const sourceRuns = sqliteTable(
  "source_runs",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    source: text().notNull(),
    mode: text().$type<RunMode>().notNull(),
    /** How many products the owner has agreed to delist. */
    mayDelist: integer().notNull().default(0),
    outcome: text().$type<RunOutcome>().notNull(),
    startedAt: integer().notNull(),
    /** Its last sign of life, and so its end. */
    seenAt: integer().notNull(),
    /** The process, as `Peers` knows it. */
    pid: integer().notNull(),
    progress: text(),
    report: text({ mode: "json" }),
  },
  (table) => [index("source_runs_source").on(table.source)],
);

/** Records that a platform's webhooks have named, until a run has read them. */
export const sourceNotices = sqliteTable("source_notices", {
  id: integer().primaryKey({ autoIncrement: true }),
  source: text().notNull(),
  subject: text().$type<"products" | "orders" | "stock">().notNull(),
  remoteId: text().notNull(),
});
