import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Database } from "../connection/database";
import { storedValues } from "../schema/chat/settings";

export async function readStoredValue<T>(db: Database, key: string): Promise<T | undefined> {
  return db.chat.select().from(storedValues).where(eq(storedValues.key, key)).get()?.value as T | undefined;
}

/** For use inside a transaction. */
export function putStoredValue(db: Database, key: string, value: unknown): void {
  db.chat
    .insert(storedValues)
    .values({ key, value })
    .onConflictDoUpdate({ target: storedValues.key, set: { value } })
    .run();
}

export async function writeStoredValue(db: Database, key: string, value: unknown): Promise<void> {
  putStoredValue(db, key, value);
}

/** A random key that is made on first use and stays the same for this home. */
export async function signingKey(db: Database, purpose: string): Promise<string> {
  const key = `key:${purpose}`;
  const stored = await readStoredValue<string>(db, key);
  if (stored) return stored;
  db.chat
    .insert(storedValues)
    .values({ key, value: randomBytes(32).toString("base64url") })
    .onConflictDoNothing()
    .run();
  return signingKey(db, purpose);
}
