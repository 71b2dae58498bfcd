import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "./database";

/** How long a plain statement on chat.db may stop the process while another process commits. */
export const CHAT_BUSY_TIMEOUT_MS = 20;

function sqliteCode(error: unknown): string {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  if (typeof code === "string" && code.startsWith("SQLITE_")) return code;
  return cause ? sqliteCode(cause) : "";
}

/** Tells the faults of the machine, which pass, from those of the program. */
export function storageFault(error: unknown): "locked" | "unwritable" | null {
  const code = sqliteCode(error);
  if (/^SQLITE_(BUSY|LOCKED)/.test(code)) return "locked";
  return /^SQLITE_(FULL|IOERR|READONLY|CANTOPEN)/.test(code) ? "unwritable" : null;
}

/** SQLite's own busy wait would stop the whole process, so this waits between attempts instead. */
export async function retryWhileLocked<T>(attempt: () => T, waitMs: number): Promise<T> {
  const deadline = performance.now() + waitMs;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (storageFault(error) !== "locked" || performance.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** Runs synchronous `work` as one transaction on chat.db. Other requests go on while it waits for a lock. */
export function writeChat<T>(db: Database, work: () => T, waitMs = 2000): Promise<T> {
  const client = db.chat.$client;
  return retryWhileLocked(() => {
    client.exec("PRAGMA busy_timeout = 0");
    try {
      client.exec("BEGIN IMMEDIATE");
      const result = work();
      client.exec("COMMIT");
      return result;
    } finally {
      if (client.inTransaction) client.exec("ROLLBACK");
      client.exec(`PRAGMA busy_timeout = ${CHAT_BUSY_TIMEOUT_MS}`);
    }
  }, waitMs);
}
