import type Driver from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import PQueue from "p-queue";
import { createCaches, watchEditions } from "./connection/caches";
import {
  CHAT_BUSY_TIMEOUT_MS,
  type Connection,
  type Database,
  retryWhileLocked,
} from "./connection/database";
import { type DatabaseName, databaseFile } from "./connection/database-files";
import { migrateDatabase, migrationsOf } from "./connection/migrate";
import { Sqlite } from "./connection/sqlite";
import { rebuildStaleIndex } from "./shop/search/product-index";
import { segmenter } from "./shop/search/segmenter";

const SHOP_WRITER_WAIT_MS = 120_000;

function connect(file: string, options: Driver.Options = {}): Connection {
  const client = new Sqlite(file, options);
  if (!options.readonly) client.pragma("journal_mode = WAL");
  // A commit survives the process being killed; a power cut may lose the last ones, never the file.
  client.pragma("synchronous = NORMAL");
  client.pragma("foreign_keys = ON");
  return drizzle({ client, casing: "snake_case" });
}

/** Opens a home's databases, creating and migrating them as needed. */
export function openDatabase(home: string, packageRoot: string): Database {
  const open = (name: DatabaseName, file = databaseFile(home, name)): Connection => {
    const connection = connect(file);
    try {
      migrateDatabase(connection, migrationsOf(packageRoot, name));
      if (name === "shop") rebuildStaleIndex({ shop: connection, segmenter });
    } catch (error) {
      connection.$client.close();
      throw error;
    }
    return connection;
  };
  const chat = open("chat");
  const shopWriter = open("shop");
  shopWriter.$client.pragma("busy_timeout = 0");
  const shop = connect(databaseFile(home, "shop"), { readonly: true });
  chat.$client.pragma(`busy_timeout = ${CHAT_BUSY_TIMEOUT_MS}`);
  // Erased text is overwritten, not just unlinked.
  chat.$client.pragma("secure_delete = ON");
  const markEdition = watchEditions(shopWriter);
  const writers = new PQueue({ concurrency: 1 });

  const inTransaction = async <T>(work: (db: Database) => Promise<T>): Promise<T> => {
    const transaction: Database = {
      ...db,
      shop: shopWriter,
      writeShop: (nested) => nested(transaction),
      cached: (_key, derive) => derive(),
      learned: (_key, derive) => derive(),
    };
    await retryWhileLocked(() => shopWriter.$client.exec("BEGIN IMMEDIATE"), SHOP_WRITER_WAIT_MS);
    try {
      const result = await work(transaction);
      markEdition();
      shopWriter.$client.exec("COMMIT");
      return result;
    } finally {
      if (shopWriter.$client.inTransaction) shopWriter.$client.exec("ROLLBACK");
    }
  };

  const db: Database = {
    shop,
    chat,
    segmenter,
    writeShop: (work) => writers.add(() => inTransaction(work)),
    erasing: new PQueue({ concurrency: 1 }),
    ...createCaches(shop),
    withScratchChat() {
      const scratch = open("chat", ":memory:");
      return { ...db, chat: scratch, close: () => scratch.$client.close() };
    },
    close() {
      for (const connection of [shop, shopWriter, chat]) connection.$client.close();
    },
  };
  return db;
}
