import { lt, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { prepared } from "../connection/statements";
import { rateWindows } from "../schema/chat/replicas";

const { key, startedAt, used } = rateWindows;

const count = prepared((chat) => {
  const isOver = sql`${startedAt} <= ${sql.placeholder("expired")}`;
  return chat
    .insert(rateWindows)
    .values({ key: sql.placeholder("key"), startedAt: sql.placeholder("now"), used: 1 })
    .onConflictDoUpdate({
      target: key,
      set: {
        startedAt: sql`case when ${isOver} then excluded.started_at else ${startedAt} end`,
        used: sql`case when ${isOver} then 1 else ${used} + 1 end`,
      },
    })
    .returning({ startedAt, used })
    .prepare();
});

/** Counts one use, in a new window if the key's last began `windowMs` ago. */
export function countUse(
  db: Database,
  key: string,
  now: number,
  windowMs: number,
): Promise<{ startedAt: number; used: number }> {
  return count(db.chat).get({ key, now, expired: now - windowMs });
}

export async function forgetWindowsBefore(db: Database, time: number): Promise<void> {
  await db.chat.delete(rateWindows).where(lt(startedAt, time)).run();
}
