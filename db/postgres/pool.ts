// The connections that run statements and transactions.
import pg from "pg";
import { type Connection, createConnection, type Execute } from "../connection/connection";
import { retrying, storageFault } from "../connection/faults";
import { type Address, rethrow } from "./client";
import { dialect, SPELLING, translate } from "./dialect";

const CONNECTIONS = 10;
/** Past this many kinds of statement, the others are planned each time. */
const MOST_PREPARED = 600;

export interface Pool {
  connection: Connection;
  /** `opening` is sent with BEGIN. The transaction is repeated after a passing fault, unless it may have been committed. */
  transaction<T>(
    opening: () => string,
    work: (connection: Connection) => Promise<T>,
    waitMs: number,
  ): Promise<T>;
  /** Lends a connection without waiting for `ready`. It is dropped afterwards if `work` fails. */
  lend<T>(work: (client: pg.ClientBase) => Promise<T>): Promise<T>;
  /** Gives up every connection: after a silent loss they would wait for ever. */
  cut(): void;
  close(): Promise<void>;
}

/** PostgreSQL's text cannot hold a NUL. */
const storable = (value: unknown): unknown =>
  typeof value === "string"
    ? value.replaceAll("\0", "\ufffd")
    : Array.isArray(value) && typeof value[0] === "string"
      ? value.map(storable)
      : Array.isArray(value)
        ? `{${value}}`
        : value;

export function createPool({ config, setUp }: Address, ready: () => Promise<unknown>): Pool {
  let sound = new WeakSet<pg.ClientBase>();
  const pool = new pg.Pool({
    ...config,
    max: CONNECTIONS,
    idleTimeoutMillis: 60_000,
    allowExitOnIdle: true,
    // A lost connection also fails its statement, and is dropped there.
    onConnect(client) {
      sound.add(client);
      return client.on("error", () => {}).query(setUp);
    },
  }).on("error", () => {});
  const lent = new Set<pg.PoolClient>();
  const lend: Pool["lend"] = async (work) => {
    const client = await pool.connect().catch(rethrow);
    if (!sound.has(client)) {
      client.release(true);
      return lend(work);
    }
    lent.add(client);
    let failed = true;
    try {
      const result = await work(client);
      failed = false;
      return result;
    } finally {
      if (lent.delete(client)) client.release(failed);
    }
  };

  const known = new Map<string, { name?: string; text: string }>();
  const run = async (client: pg.ClientBase, ...[text, parameters, method]: Parameters<Execute>) => {
    const statement = known.get(text) ?? { text: translate(text) };
    if (!statement.name && known.size < MOST_PREPARED)
      known.set(text, Object.assign(statement, { name: `s${known.size}` }));
    const { rows, rowCount } = await client
      .query({ ...statement, values: parameters.map(storable), rowMode: "array" })
      .catch(rethrow);
    return { rows: (method === "get" ? rows[0] : rows) as unknown[], changes: rowCount ?? 0 };
  };
  const connections = new WeakMap<pg.ClientBase, Connection>();
  const connectionOf = (client: pg.ClientBase): Connection => {
    if (!connections.has(client))
      connections.set(
        client,
        createConnection((...statement) => run(client, ...statement), dialect, SPELLING),
      );
    return connections.get(client) as Connection;
  };
  const execute: Execute = async (...statement) => {
    await ready();
    return lend((client) => run(client, ...statement));
  };

  return {
    connection: createConnection(execute, dialect, SPELLING),
    transaction<T>(opening: () => string, work: (connection: Connection) => Promise<T>, waitMs: number) {
      let committing = false;
      const attempt = async (): Promise<T> => {
        await ready();
        const outcome = await lend(async (client) => {
          await client.query(`BEGIN; ${opening()}`).catch(rethrow);
          const settled = await work(connectionOf(client)).then(
            (value) => ({ value }),
            (error: unknown) => ({ error }),
          );
          committing = "value" in settled;
          await client.query(committing ? "COMMIT" : "ROLLBACK").catch(rethrow);
          return settled;
        });
        if ("error" in outcome) throw outcome.error;
        return outcome.value;
      };
      const passes = (error: unknown): boolean =>
        !committing && !pool.ending && /locked|away/.test(`${storageFault(error)}`);
      return retrying(attempt, waitMs, passes);
    },
    lend,
    cut() {
      for (const client of lent) client.release(true);
      lent.clear();
      sound = new WeakSet();
    },
    close: async () => (pool.ending ? undefined : pool.end()),
  };
}
