import { desc } from "drizzle-orm";
import type { Database } from "../database";
import { auditLog } from "../schema/chat/console";

export async function appendAuditEntry(db: Database, entry: typeof auditLog.$inferInsert): Promise<void> {
  db.chat.insert(auditLog).values(entry).run();
}

/** Newest first. */
export async function listAuditEntries(
  db: Database,
  { limit, offset }: { limit: number; offset: number },
): Promise<(typeof auditLog.$inferSelect)[]> {
  return db.chat.select().from(auditLog).orderBy(desc(auditLog.id)).limit(limit).offset(offset).all();
}
