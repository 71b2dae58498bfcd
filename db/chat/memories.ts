import { and, eq, inArray, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { prepared } from "../connection/statements";
import { visitors } from "../schema/chat/conversations";
import { memories } from "../schema/chat/memories";

export type MemoryEntry = Pick<typeof memories.$inferSelect, "topic" | "text">;
export type StoredMemory = MemoryEntry & { id: number };

const entriesOf = prepared((chat) =>
  chat
    .select({ id: memories.id, topic: memories.topic, text: memories.text })
    .from(memories)
    .where(eq(memories.visitorId, sql.placeholder("visitorId")))
    .orderBy(memories.id)
    .prepare(),
);

const switchOf = prepared((chat) =>
  chat
    .select({ enabled: visitors.memoryEnabled })
    .from(visitors)
    .where(eq(visitors.id, sql.placeholder("visitorId")))
    .prepare(),
);

/** Oldest first. */
export async function listMemories(db: Database, visitorId: string): Promise<StoredMemory[]> {
  return entriesOf(db.chat).all({ visitorId });
}

export async function isMemoryEnabled(db: Database, visitorId: string): Promise<boolean> {
  return (await switchOf(db.chat).get({ visitorId }))?.enabled ?? true;
}

/** A visitor has no row until their first message, and may turn memory off before it. */
export async function setMemoryEnabled(
  db: Database,
  visitorId: string,
  enabled: boolean,
  now = Date.now(),
): Promise<void> {
  await db.chat
    .insert(visitors)
    .values({ id: visitorId, memoryEnabled: enabled, createdAt: now })
    .onConflictDoUpdate({ target: visitors.id, set: { memoryEnabled: enabled } })
    .run();
}

/** Deletes one entry, or all of them. */
export async function deleteMemories(db: Database, visitorId: string, id?: number): Promise<void> {
  await db.chat
    .delete(memories)
    .where(and(eq(memories.visitorId, visitorId), id === undefined ? undefined : eq(memories.id, id)))
    .run();
}

/** Stores what `edit` makes of a shopper's entries. Those it returns with their id stay untouched. */
export async function editMemories(
  db: Database,
  { visitorId, now }: { visitorId: string; now: number },
  edit: (entries: StoredMemory[]) => (MemoryEntry | StoredMemory)[],
): Promise<void> {
  await db.writeChat(`visitor:${visitorId}`, async (tx) => {
    const before = await entriesOf(tx.chat).all({ visitorId });
    const after = edit(before);
    const gone = before.filter((entry) => !after.includes(entry)).map(({ id }) => id);
    const added = after
      .filter((entry) => !("id" in entry))
      .map((entry) => ({ ...entry, visitorId, updatedAt: now }));
    if (gone.length > 0) await tx.chat.delete(memories).where(inArray(memories.id, gone)).run();
    if (added.length > 0) await tx.chat.insert(memories).values(added).run();
  });
}
