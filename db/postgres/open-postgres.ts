// A shop in one schema of a PostgreSQL database, which any number of servers share.

import { randomInt } from "node:crypto";
import { sql } from "drizzle-orm";
import type pg from "pg";
import { EDITION } from "../connection/caches";
import type { Connection } from "../connection/connection";
import type { Engine } from "../connection/database";
import { retrying, storageFault } from "../connection/faults";
import { migrationsOf } from "../connection/migrations";
import { createCalls } from "./calls";
import { addressOf, away, hashOf, rethrow } from "./client";
import { migrateSchema } from "./migrate";
import { openNearestIndex } from "./nearest-index";
import { createPool } from "./pool";
import { createPresence } from "./presence";
import { createTermIndex } from "./term-index";

/** How long a statement waits for a lost database before it fails. */
const REJOIN_WAIT_MS = 500;

/** A killed evaluation leaves its temporary shop behind. None runs for a week. */
async function dropOldTemporaries(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query(
    `SELECT nspname FROM pg_namespace WHERE pg_has_role(nspowner, 'USAGE')
       AND substring(nspname FROM '^daogou_temporary_([0-9]{13})_[0-9]+$')::bigint < $1`,
    [Date.now() - 7 * 86_400_000],
  );
  for (const { nspname } of rows) await client.query(`DROP SCHEMA IF EXISTS ${nspname} CASCADE`);
}

/** Rows that came with their numbers have not moved the sequences. The planner, too, must hear of them. */
async function continueNumbering(both: Connection): Promise<void> {
  const serials = await both.values<[string, string]>(
    sql`select table_name::text, column_name::text from information_schema.columns
        where table_schema = current_schema() and is_identity = 'YES'`,
  );
  for (const [table, column] of serials) {
    const [from, sequence] = [sql.identifier(table), sql`pg_get_serial_sequence(${table}, ${column})`];
    // Never lowered: a rollback does not undo this, and brings the old rows back.
    await both.get(
      sql`select setval(${sequence}, greatest(max(${sql.identifier(column)}), nextval(${sequence}))) from ${from}`,
    );
    await both.run(sql`analyze ${from}`);
  }
}

/** It connects on first use. */
export function openPostgres(url: string, packageRoot: string, temporary = false): Engine {
  const id = randomInt(1, 2 ** 31);
  let schema = temporary ? `daogou_temporary_${Date.now()}_${id}` : undefined;
  const address = addressOf(url, schema);
  const lockOf = (subject: string): number => hashOf(`${schema}:${subject}`);

  const changes = { data: 0, edition: 0 };
  const noteChange = (isEdition: boolean): void => {
    changes.data++;
    if (isEdition) changes.edition++;
  };
  const presence = createPresence(address, id, {
    onNotice(payload) {
      const [, what, writer] = /^(data|edition) (\d+)$/.exec(payload) ?? [];
      if (!what) calls.receive(payload);
      else if (Number(writer) !== id) noteChange(what === "edition");
    },
    onLost() {
      calls.failAll();
      pool.cut();
    },
  });
  const calls = createCalls(id, presence.notify);

  let starting: Promise<void> | undefined;
  const start = async (): Promise<void> => {
    schema = await pool.lend(async (client) => {
      if (temporary) await dropOldTemporaries(client).catch(rethrow);
      return migrateSchema(client, migrationsOf(packageRoot, "postgres"));
    });
    await presence.join(schema);
  };
  const ready = (): Promise<void> => {
    starting ??= start().catch((error) => {
      starting = undefined;
      throw error;
    });
    return starting;
  };
  const requirePresence = (): void => {
    if (!presence.session()) throw away();
  };
  const pool = createPool(address, async () => {
    await ready();
    if (!presence.session()) await retrying(requirePresence, REJOIN_WAIT_MS, () => true);
  });
  const terms = createTermIndex(pool.connection, () => noteChange(true));

  const writeAndTell = async <T>(shop: Connection, work: (shop: Connection) => Promise<T>) => {
    const state = `select (select value from shop_meta where key = '${EDITION}'), pg_current_xact_id_if_assigned()::text`;
    const [before] = (await shop.execute(state, [], "get")).rows;
    const result = await work(shop);
    const [after, hasWritten] = (await shop.execute(state, [], "get")).rows;
    const change = hasWritten ? (before === after ? "data" : "edition") : undefined;
    if (change) await shop.execute("select pg_notify(?, ?)", [presence.channel(), `${change} ${id}`], "get");
    return { result, change };
  };
  const writeShop: Engine["inShop"] = async (work) => {
    // An import grows its tables as it goes, so no plan may be kept.
    const opening = (): string =>
      `SET LOCAL lock_timeout = '120s'; SET LOCAL plan_cache_mode = force_custom_plan; SELECT pg_advisory_xact_lock(${lockOf("shop")})`;
    const { result, change } = await pool
      .transaction(opening, (shop) => writeAndTell(shop, work), 0)
      .catch((error) => {
        // The commit may have got through.
        if (storageFault(error) === "away") noteChange(true);
        throw error;
      });
    if (change) noteChange(change === "edition");
    return result;
  };

  return {
    shop: pool.connection,
    chat: pool.connection,
    inShop: writeShop,
    inChat: (subject, work, waitMs) =>
      pool.transaction(
        () =>
          `SET LOCAL lock_timeout = ${waitMs}; SET LOCAL idle_in_transaction_session_timeout = '20s'; SELECT pg_advisory_xact_lock(${lockOf(subject)})`,
        work,
        waitMs,
      ),
    async lock(chat, subject) {
      await chat.execute("select pg_advisory_xact_lock(?)", [lockOf(subject)], "get");
    },
    asOfNow: (work) =>
      pool.transaction(
        () => "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY",
        (both) => work({ shop: both, chat: both }),
        0,
      ),
    async replaceAll(work) {
      await writeShop(async (both) => {
        await work({ shop: both, chat: both });
        await continueNumbering(both);
      });
    },
    // Without a connection no notice comes, so nothing is kept.
    version: (of) => (presence.session() ? `${presence.session()} ${changes[of]}` : Number.NaN),
    terms,
    vectors: () => pool.connection,
    nearestIndex: (encoder, dimensions) => openNearestIndex(pool, encoder, dimensions),
    // Only vacuuming, and the server's own log rotation, get rid of deleted rows.
    scrub: async () => {},
    peers: {
      id,
      shared: true,
      isConnected: () => !!presence.session(),
      isAlive: presence.isAlive,
      isAlone: async () => (await ready().then(presence.list)).length === 1,
      leads: (duty) => ready().then(() => presence.leads(duty)),
      call: calls.call,
      serve(answer) {
        presence.promiseToBeat();
        calls.serve(answer);
      },
    },
    ready,
    async close() {
      await starting?.catch(() => {});
      if (temporary && starting) await pool.lend((client) => client.query(`DROP SCHEMA ${schema} CASCADE`));
      await presence.close();
      await pool.close();
      terms.close();
    },
  };
}
