import { and, eq, lt, lte } from "drizzle-orm";
import type { Database } from "../connection/database";
import { alerts } from "../schema/chat/alerts";
import type { AlertEvent } from "../schema/chat/records";

export type QueuedAlert = typeof alerts.$inferSelect;

export interface NewAlert {
  conversationId: string | null;
  event: AlertEvent;
  receivers: string[];
}

/** For use inside a transaction. */
export async function insertAlert(
  db: Database,
  { conversationId, event, receivers }: NewAlert,
): Promise<void> {
  const { createdAt } = event;
  for (const receiver of new Set(receivers)) {
    await db.chat
      .insert(alerts)
      .values({ conversationId, receiver, event, createdAt, nextAttemptAt: createdAt })
      .run();
  }
}

export async function nextDueAlert(
  db: Database,
  receiver: string,
  now: number,
): Promise<QueuedAlert | undefined> {
  return db.chat
    .select()
    .from(alerts)
    .where(and(eq(alerts.receiver, receiver), lte(alerts.nextAttemptAt, now)))
    .orderBy(alerts.nextAttemptAt, alerts.id)
    .limit(1)
    .get();
}

/** Counts an attempt and puts off the next. False when another process has just done so. */
export async function claimAlert(
  db: Database,
  { id, attempts }: QueuedAlert,
  until: number,
): Promise<boolean> {
  const { changes } = await db.chat
    .update(alerts)
    .set({ attempts: attempts + 1, nextAttemptAt: until })
    .where(and(eq(alerts.id, id), eq(alerts.attempts, attempts)))
    .run();
  return changes > 0;
}

export async function deleteAlert(db: Database, id: number): Promise<void> {
  await db.chat.delete(alerts).where(eq(alerts.id, id)).run();
}

/** Gives the number deleted. */
export async function deleteAlertsBefore(db: Database, time: number): Promise<number> {
  const old = lt(alerts.createdAt, time);
  if (!(await db.chat.select({ id: alerts.id }).from(alerts).where(old).limit(1).get())) return 0;
  return (await db.chat.delete(alerts).where(old).run()).changes;
}
