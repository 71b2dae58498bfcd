import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Database } from "../connection/database";
import { storedValues } from "../schema/chat/settings";

export async function readStoredValue<T>(db: Database, key: string): Promise<T | undefined> {
  return (await db.chat.select().from(storedValues).where(eq(storedValues.key, key)).get())?.value as
    | T
    | undefined;
}

export async function writeStoredValue(db: Database, key: string, value: unknown): Promise<void> {
  await db.chat
    .insert(storedValues)
    .values({ key, value })
    .onConflictDoUpdate({ target: storedValues.key, set: { value } })
    .run();
}

/** A random key that is made on first use and stays the same for this home. */
export async function signingKey(db: Database, purpose: string): Promise<string> {
  const key = `key:${purpose}`;
  const stored = await readStoredValue<string>(db, key);
  if (stored) return stored;
  await db.chat
    .insert(storedValues)
    .values({ key, value: randomBytes(32).toString("base64url") })
    .onConflictDoNothing()
    .run();
  return signingKey(db, purpose);
}
