import PQueue from "p-queue";
import { cacheBy } from "./connection/caches";
import { WAIT_MS } from "./connection/connection";
import type { Database, Engine } from "./connection/database";
import { openPostgres } from "./postgres/open-postgres";
import { rebuildStaleIndex } from "./shop/search/product-index";
import { segmenter } from "./shop/search/segmenter";
import { openChatFile, openSqlite } from "./sqlite/open-sqlite";

/** Where a shop is stored: in its home's files or, given an address, in PostgreSQL. */
export interface Place {
  home: string;
  packageRoot: string;
  databaseUrl?: string;
  /** A shop of its own beside the real one, which is gone once it is closed. */
  temporary?: boolean;
}

const uncached: Database["cached"] = (_key, derive) => derive();

function databaseOn(engine: Engine, shared: Omit<Database, keyof Engine | "engine" | "writeChat">): Database {
  const { shop, chat, peers, close } = engine;
  const db: Database = {
    ...shared,
    ...{ engine, shop, chat, peers, close },
    writeChat: (subject, work, waitMs = WAIT_MS) =>
      engine.inChat(
        subject,
        (chat) => {
          const tx: Database = {
            ...db,
            chat,
            writeChat: (further, nested) => engine.lock(chat, further).then(() => nested(tx)),
          };
          return work(tx);
        },
        waitMs,
      ),
  };
  return db;
}

export function openDatabase({ home, packageRoot, databaseUrl, temporary }: Place): Database {
  const engine = databaseUrl
    ? openPostgres(databaseUrl, packageRoot, temporary)
    : openSqlite(home, packageRoot);
  const writers = new PQueue({ concurrency: 1 });
  const db: Database = databaseOn(engine, {
    segmenter,
    writeShop: (work) =>
      writers.add(() =>
        engine.inShop((shop) => {
          const tx: Database = {
            ...db,
            shop,
            writeShop: (nested) => nested(tx),
            cached: uncached,
            learned: uncached,
          };
          return work(tx);
        }),
      ),
    erasing: new PQueue({ concurrency: 1 }),
    cached: cacheBy(() => engine.version("data")),
    learned: cacheBy(() => engine.version("edition")),
    withScratchChat: () => databaseOn({ ...engine, ...openChatFile(":memory:", packageRoot) }, db),
  });
  return db;
}

/** Reaches the database and brings it up to date. Call it before the first search. */
export async function prepareDatabase(db: Database): Promise<void> {
  await db.engine.ready();
  await rebuildStaleIndex(db);
}
