// A home's SQLite files. shop.db and chat.db each have one writer at a time, which is all the locking there is.
import { join } from "node:path";
import type Driver from "better-sqlite3";
import { EDITION } from "../connection/caches";
import type { Engine } from "../connection/database";
import { migrationsOf } from "../connection/migrations";
import { ALONE } from "../connection/peers";
import { type Client, createClient, openFile } from "./client";
import { type DatabaseName, databaseFile } from "./files";
import { migrateDatabase } from "./migrate";
import { createTermIndex } from "./term-index";

const SHOP_WRITER_WAIT_MS = 120_000;

function openPrepared(file: string, prepare: (driver: Driver.Database) => unknown): Client {
  const driver = openFile(file);
  try {
    prepare(driver);
  } catch (error) {
    driver.close();
    throw error;
  }
  return createClient(driver);
}

const openMigrated = (file: string, name: DatabaseName, packageRoot: string): Client =>
  openPrepared(file, (driver) => migrateDatabase(driver, migrationsOf(packageRoot, name)));

/** The chat's half of an engine, in one file or in memory. */
export function openChatFile(
  file: string,
  packageRoot: string,
): Pick<Engine, "chat" | "inChat" | "lock" | "scrub" | "peers" | "close"> {
  const { driver, connection, transaction } = openMigrated(file, "chat", packageRoot);
  // Erased text is overwritten, not just unlinked.
  driver.pragma("secure_delete = ON");
  // A checkpoint waits for the disk, and at SQLite's 1,000 pages one would fall on every twentieth message.
  driver.pragma("wal_autocheckpoint = 4000");
  return {
    chat: connection,
    inChat: (_subject, work, waitMs) => transaction(work, waitMs),
    lock: async () => {},
    async scrub() {
      // Old copies of deleted pages lie in the write-ahead log until it is emptied.
      await connection.execute("PRAGMA wal_checkpoint(TRUNCATE)", [], "get");
    },
    peers: ALONE,
    close: async () => void driver.close(),
  };
}

/** Creates and migrates the files as needed. */
export function openSqlite(home: string, packageRoot: string): Engine {
  const chat = openChatFile(databaseFile(home, "chat"), packageRoot);
  const writer = openMigrated(databaseFile(home, "shop"), "shop", packageRoot);
  const reader = createClient(openFile(databaseFile(home, "shop"), { readonly: true }));
  const dataVersion = reader.driver.prepare("PRAGMA data_version").pluck();
  const edition = reader.driver.prepare("SELECT value FROM shop_meta WHERE key = ?").pluck();
  let vectors: Client | undefined;
  return {
    ...chat,
    shop: reader.connection,
    inShop: (work) => writer.transaction(work, SHOP_WRITER_WAIT_MS),
    // A home's files are backed up as files, so these two only ever see a copy that nothing else has open.
    asOfNow: (work) => work({ shop: reader.connection, chat: chat.chat }),
    replaceAll: (work) => writer.transaction((shop) => chat.inChat("", (chat) => work({ shop, chat }), 0), 0),
    // Commands in other processes write too, so each read of a cache asks the file.
    version: (of) => (of === "data" ? dataVersion.get() : edition.get(EDITION)),
    terms: createTermIndex(writer.driver, (shop) => (shop === reader.connection ? reader : writer).driver),
    // A file of their own: each write to the shop's file empties the caches, and vectors can be made again.
    vectors() {
      vectors ??= openPrepared(join(home, "vectors.db"), (driver) =>
        driver.exec(
          "CREATE TABLE IF NOT EXISTS vectors (encoder TEXT NOT NULL, key INTEGER NOT NULL, vector BLOB NOT NULL, UNIQUE (encoder, key))",
        ),
      );
      return vectors.connection;
    },
    nearestIndex: async () => undefined,
    ready: async () => {},
    close() {
      for (const client of [reader, writer, vectors]) client?.driver.close();
      return chat.close();
    },
  };
}
