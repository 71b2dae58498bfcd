// One connection that a process keeps open. Its advisory locks say that the process lives and what it leads, and it
// carries notices. PostgreSQL drops the locks when the connection goes, however that happens.
import PQueue from "p-queue";
import pg from "pg";
import { type Address, away, hashOf, rethrow } from "./client";

const BEAT_MS = 2000;
const ANSWER_MS = 6000;
const REJOIN_MS = 250;
/** After the database has been away, the others get this long to come back before any is taken for dead. */
const GRACE_MS = 5000;

export interface Listeners {
  /** To this process, or to all. */
  onNotice(payload: string): void;
  onLost(): void;
}

export interface Presence {
  /** Connects for the first time. After that it comes back by itself. */
  join(schema: string): Promise<void>;
  /** Grows with each new connection, and is undefined while there is none. */
  session(): number | undefined;
  channel(id?: number): string;
  notify(id: number, payload: string): Promise<unknown>;
  /** The ids of all processes, this one too. */
  list(): Promise<number[]>;
  isAlive(id: number): Promise<boolean>;
  leads(duty: string): Promise<boolean>;
  /** From now on PostgreSQL ends the connection if this process stops beating. */
  promiseToBeat(): void;
  close(): Promise<void>;
}

export function createPresence({ config, setUp }: Address, id: number, listeners: Listeners): Presence {
  const queue = new PQueue({ concurrency: 1 });
  const duties = new Set<string>();
  let live: (pg.Client & { ref(): void; unref(): void }) | undefined;
  let [schema, sessions, graceUntil, beats, closed] = ["", 0, 0, false, false];
  let timer: NodeJS.Timeout | undefined;
  const space = (): number => Math.abs(hashOf(schema, 3));
  const channel = (to?: number): string => `daogou_${space()}_${to ?? "all"}`;

  const lose = (client: pg.Client): void => {
    client.connection.stream.destroy();
    if (live !== client) return;
    live = undefined;
    duties.clear();
    if (!closed) listeners.onLost();
    beatIn(REJOIN_MS);
  };
  // An idle connection must not keep a command from ending.
  const ask = (text: string, values: unknown[] = []): Promise<unknown[]> =>
    queue.add(async () => {
      const client = live;
      if (!client) throw away();
      client.ref();
      // In two steps, so that a process that was busy meanwhile first reads what has arrived.
      let silence = setTimeout(() => {
        silence = setTimeout(lose, 1000, client);
      }, ANSWER_MS);
      try {
        return (await client.query({ text, values, rowMode: "array" })).rows.flat();
      } catch (error) {
        if (!(error instanceof pg.DatabaseError)) lose(client);
        return rethrow(error);
      } finally {
        clearTimeout(silence);
        client.unref();
      }
    });

  const connect = async (): Promise<void> => {
    const client = new pg.Client(config) as NonNullable<typeof live>;
    client
      .on("error", () => lose(client))
      .on("notification", ({ payload = "" }) => listeners.onNotice(payload));
    const silence = setTimeout(lose, 2 * ANSWER_MS, client);
    try {
      await client.connect();
      await client.query(`${setUp}; LISTEN ${channel()}; LISTEN ${channel(id)}`);
      // It waits if this process's last connection has not been noticed as lost yet.
      await client.query(`SELECT pg_advisory_lock(${space()}, ${id})`);
      if (closed) throw away();
    } catch (error) {
      lose(client);
      rethrow(error);
    } finally {
      clearTimeout(silence);
    }
    client.unref();
    live = client;
    if (sessions++ > 0) graceUntil = performance.now() + GRACE_MS;
  };
  const beatIn = (ms: number): void => {
    clearTimeout(timer);
    if (closed) return;
    timer = setTimeout(async () => {
      await (live ? ask(beats ? "SET idle_session_timeout = '20s'" : "SELECT 1") : connect()).catch(() => {});
      beatIn(live ? BEAT_MS : REJOIN_MS);
    }, ms).unref();
  };
  const list = async (): Promise<number[]> =>
    (await ask(
      `SELECT objid::bigint FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND classid = $1 AND granted
         AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`,
      [space()],
    )) as number[];

  return {
    async join(name) {
      schema = name;
      await connect();
      beatIn(BEAT_MS);
    },
    session: () => live && sessions,
    channel,
    notify: (to, payload) => ask("SELECT pg_notify($1, $2)", [channel(to), payload]),
    list,
    isAlive: async (other) => (await list()).includes(other) || performance.now() < graceUntil,
    async leads(duty) {
      if (!live || duties.has(duty)) return !!live;
      const [taken] = await ask("SELECT pg_try_advisory_lock($1)", [hashOf(`${schema}:lead:${duty}`)]);
      if (taken && live) duties.add(duty);
      return duties.has(duty);
    },
    promiseToBeat() {
      beats = true;
      if (live) beatIn(0);
    },
    async close() {
      closed = true;
      clearTimeout(timer);
      live?.ref();
      await live?.end();
      live = undefined;
    },
  };
}
