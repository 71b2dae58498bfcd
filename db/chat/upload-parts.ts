import { and, eq, lt } from "drizzle-orm";
import type { Database } from "../connection/database";
import { uploadParts } from "../schema/chat/replicas";

export async function saveUploadPart(db: Database, part: typeof uploadParts.$inferInsert): Promise<void> {
  await db.chat.insert(uploadParts).values(part).run();
}

/** In order. There are none for an upload that has been discarded. */
export async function* readUploadParts(db: Database, id: string): AsyncGenerator<Buffer> {
  for (let part = 0; ; part++) {
    const row = await db.chat
      .select()
      .from(uploadParts)
      .where(and(eq(uploadParts.id, id), eq(uploadParts.part, part)))
      .get();
    if (!row) return;
    yield row.bytes;
  }
}

export async function deleteUploadParts(
  db: Database,
  which: { id: string } | { before: number },
): Promise<void> {
  await db.chat
    .delete(uploadParts)
    .where("id" in which ? eq(uploadParts.id, which.id) : lt(uploadParts.at, which.before))
    .run();
}
