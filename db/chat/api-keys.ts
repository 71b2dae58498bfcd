import { createHash, randomBytes } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { apiKeys } from "../schema/chat/api-keys";

export type ApiKey = Omit<typeof apiKeys.$inferSelect, "hash">;

const USE_RECORDED_EVERY_MS = 60_000;
const shown = {
  id: apiKeys.id,
  name: apiKeys.name,
  createdAt: apiKeys.createdAt,
  lastUsedAt: apiKeys.lastUsedAt,
};

/** A key is 256 random bits, so a fast hash protects it as well as a slow one. */
const hashOf = (key: string): string => createHash("sha256").update(key).digest("hex");

/** The only time that the key itself can be seen. */
export async function createApiKey(
  db: Database,
  name: string,
  now: number,
): Promise<{ id: string; key: string }> {
  const id = `dg_${randomBytes(4).toString("hex")}`;
  const key = `${id}_${randomBytes(32).toString("base64url")}`;
  await db.chat
    .insert(apiKeys)
    .values({ id, name, hash: hashOf(key), createdAt: now })
    .run();
  return { id, key };
}

export async function listApiKeys(db: Database): Promise<ApiKey[]> {
  return db.chat.select(shown).from(apiKeys).orderBy(apiKeys.createdAt, sql`rowid`).all();
}

export async function revokeApiKey(db: Database, id: string): Promise<boolean> {
  return (await db.chat.delete(apiKeys).where(eq(apiKeys.id, id)).run()).changes > 0;
}

export async function checkApiKey(db: Database, key: string, now: number): Promise<boolean> {
  const found = await db.chat
    .select(shown)
    .from(apiKeys)
    .where(eq(apiKeys.hash, hashOf(key)))
    .get();
  if (found && now - (found.lastUsedAt ?? 0) > USE_RECORDED_EVERY_MS) {
    await db.chat.update(apiKeys).set({ lastUsedAt: now }).where(eq(apiKeys.id, found.id)).run();
  }
  return !!found;
}
