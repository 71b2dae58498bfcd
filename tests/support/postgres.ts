// Tests run on SQLite unless DAOGOU_TEST_POSTGRES names the folder of PostgreSQL's programs, or
// DAOGOU_TEST_DATABASE_URL a database to fill with their schemas.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "./ports";

export const postgresPrograms = process.env.DAOGOU_TEST_POSTGRES;
export const onPostgres = !!process.env.DAOGOU_TEST_DATABASE_URL;

/** For a test of the SQLite files themselves. */
export const ON_FILES = { DAOGOU_DATABASE_URL: "" };

/** Each home has a schema of its own. */
export function databaseEnvOf(home: string, base = process.env.DAOGOU_TEST_DATABASE_URL) {
  if (!base) return ON_FILES;
  const schema = `test_${createHash("sha1").update(home).digest("hex").slice(0, 16)}`;
  return { DAOGOU_DATABASE_URL: `${base}?options=${encodeURIComponent(`-c search_path=${schema}`)}` };
}

/** A new PostgreSQL on loopback. */
export async function startPostgres(settings = "") {
  const folder = mkdtempSync(join(tmpdir(), "daogou-postgres-"));
  chmodSync(folder, 0o777);
  const [data, port] = [join(folder, "data"), await freePort()];
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(join(postgresPrograms, program), ["-D", data, ...args], { ...user, cwd: folder });
  await run("initdb", ..."-U daogou -A trust -E UTF8 --no-sync --locale=C".split(" "));
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= ${settings}`;
  const start = () => run("pg_ctl", "-w", "-l", join(folder, "log"), "-o", options, "start");
  /** `immediate` is as a crash: the next start replays the log. */
  const stop = (mode: "fast" | "immediate" = "fast") => run("pg_ctl", "-w", "-m", mode, "stop");
  await start();
  return {
    url: `postgres://daogou@127.0.0.1:${port}/postgres`,
    data,
    start,
    stop,
    async remove() {
      await stop("immediate").catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
