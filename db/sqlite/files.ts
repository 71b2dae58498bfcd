// Work on a home's database files as files: no migration runs, and a damaged one can be examined.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type Driver from "better-sqlite3";
import { storageFault } from "../connection/faults";
import { migrationsOf } from "../connection/migrations";
import { Sqlite } from "./driver";

export const DATABASES = ["shop", "chat"] as const;
export type DatabaseName = (typeof DATABASES)[number];

export const databaseFile = (folder: string, name: DatabaseName): string => join(folder, `${name}.db`);

function using<T>(file: string, work: (client: Driver.Database) => T, timeout = 5000): T {
  const client = new Sqlite(file, { fileMustExist: true, timeout });
  try {
    return work(client);
  } finally {
    client.close();
  }
}

/** How many migrations a file lacks: negative when a newer program wrote it, 0 when it is current or new. */
export function migrationsBehind(folder: string, name: DatabaseName, packageRoot: string): number {
  const file = databaseFile(folder, name);
  const applied = existsSync(file)
    ? using(file, (client) => client.pragma("user_version", { simple: true }) as number)
    : 0;
  return applied && migrationsOf(packageRoot, name).length - applied;
}

/** A consistent copy, taken while others go on writing. */
export function copyDatabase(file: string, target: string): void {
  using(file, (client) => client.prepare("VACUUM INTO ?").run(target));
}

/** SQLite's own account of what is wrong with a file; null when nothing is. */
export function findDamage(file: string): string | null {
  try {
    const verdict = using(file, (client) => client.pragma("integrity_check(1)", { simple: true }) as string);
    return verdict === "ok" ? null : verdict;
  } catch (error) {
    return (error as Error).message;
  }
}

/** Every connection to a WAL file holds a shared lock on it, which an exclusive one cannot pass. */
export function isInUse(file: string): boolean {
  try {
    using(file, (client) => client.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"), 200);
    return false;
  } catch (error) {
    return storageFault(error) === "locked";
  }
}

/**
 * Takes a home for this process, unless another has it. The system frees the lock however the process ends;
 * the function that is given frees it sooner.
 */
export function claimHome(folder: string): (() => void) | undefined {
  const client = new Sqlite(join(folder, "serve.lock"), { timeout: 200 });
  try {
    client.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return () => void client.close();
  } catch (error) {
    client.close();
    if (storageFault(error) === "locked") return undefined;
    throw error;
  }
}
