import { and, desc, eq, gt } from "drizzle-orm";
import type { Database } from "../connection/database";
import { auditLog } from "../schema/chat/console";

export async function appendAuditEntry(db: Database, entry: typeof auditLog.$inferInsert): Promise<void> {
  await db.chat.insert(auditLog).values(entry).run();
}

/** Newest first. */
export async function listAuditEntries(
  db: Database,
  { limit, offset }: { limit: number; offset: number },
): Promise<(typeof auditLog.$inferSelect)[]> {
  return db.chat.select().from(auditLog).orderBy(desc(auditLog.id)).limit(limit).offset(offset).all();
}

export async function listAuditDetails(
  db: Database,
  { actor, action, after }: { actor: string; action: string; after: number },
): Promise<string[]> {
  return (
    await db.chat
      .select({ detail: auditLog.detail })
      .from(auditLog)
      .where(and(gt(auditLog.at, after), eq(auditLog.actor, actor), eq(auditLog.action, action)))
      .all()
  ).map(({ detail }) => detail);
}
