import type Driver from "better-sqlite3";
import { sql } from "drizzle-orm";
import { SQLiteAsyncDialect } from "drizzle-orm/sqlite-core";
import { LRUCache } from "lru-cache";
import {
  type Connection,
  createConnection,
  type Execute,
  type Result,
  type Spelling,
  WAIT_MS,
} from "../connection/connection";
import { retrying } from "../connection/faults";
import { Sqlite } from "./driver";

const dialect = new SQLiteAsyncDialect({ casing: "snake_case" });

const SPELLING: Spelling = {
  among: (value, list) => sql`${value} in (select value from json_each(${sql.param(list)}))`,
  hint: sql.raw,
  like: (column, pattern) => sql`${column} like ${pattern} escape '\\'`,
  tokens: (tokens) => tokens.join(" "),
  hasRuns(runs) {
    const phrases = runs.map((run) => `"${run.join(" ")}"${[...run.join("")][1] ? "" : "*"}`);
    return sql`transcript_index match ${phrases.join(" AND ")}`;
  },
  putTokens: "insert or replace into transcript_index (rowid, pairs) values (?, ?)",
};

/** One handle on one file. */
export interface Client {
  driver: Driver.Database;
  /** Its statements wait while a transaction is open, so that none joins it or sees its unfinished work. */
  connection: Connection;
  transaction<T>(work: (connection: Connection) => Promise<T>, waitMs: number): Promise<T>;
}

export function openFile(file: string, options: Driver.Options = {}): Driver.Database {
  const driver = new Sqlite(file, options);
  try {
    if (!options.readonly) driver.pragma("journal_mode = WAL");
    // A commit survives the process being killed; a power cut may lose the last ones, never the file.
    driver.pragma("synchronous = NORMAL");
    driver.pragma("foreign_keys = ON");
  } catch (error) {
    driver.close();
    throw error;
  }
  return driver;
}

export function createClient(driver: Driver.Database): Client {
  // SQLite's own busy wait would stop the whole process, so a writer waits between attempts instead.
  if (!driver.readonly) driver.pragma("busy_timeout = 0");
  const statements = new LRUCache<string, Driver.Statement>({
    max: 500,
    memoMethod(text) {
      const statement = driver.prepare(text);
      return statement.reader ? statement.raw() : statement;
    },
  });
  const run = (...[text, parameters, method]: Parameters<Execute>): Result => {
    const statement = statements.memo(text);
    const values = parameters.map((value) => (Array.isArray(value) ? JSON.stringify(value) : value));
    if (method === "run") return { rows: [], changes: statement.run(values).changes };
    return {
      rows: (method === "get" ? statement.get(values) : statement.all(values)) as unknown[],
      changes: 0,
    };
  };

  let open: Promise<unknown> | undefined;
  const whenFree = async <T>(act: () => T | Promise<T>): Promise<T> => {
    while (open) await open;
    return act();
  };
  const inside = createConnection(async (...statement) => run(...statement), dialect, SPELLING);
  const commit = async <T>(work: (connection: Connection) => Promise<T>): Promise<T> => {
    try {
      const result = await work(inside);
      run("COMMIT", [], "run");
      return result;
    } finally {
      if (driver.inTransaction) run("ROLLBACK", [], "run");
    }
  };
  const free = (): void => {
    open = undefined;
  };
  return {
    driver,
    connection: createConnection(
      (...statement) => retrying(() => whenFree(() => run(...statement)), WAIT_MS),
      dialect,
      SPELLING,
    ),
    transaction: (work, waitMs) =>
      retrying(
        () =>
          whenFree(() => {
            run("BEGIN IMMEDIATE", [], "run");
            const done = Promise.resolve(work).then(commit);
            open = done.then(free, free);
            return done;
          }),
        waitMs,
      ),
  };
}
