import { and, count, eq, gt } from "drizzle-orm";
import { DAY_MS } from "@/lib/config/time-zone";
import type { Database } from "../connection/database";
import { conversations, purchases } from "../schema/chat/conversations";

/** Bounds what one browser can claim by running through order numbers. */
const MOST_A_DAY = 10;

/** Keeps the first report of an order, and none from a visitor who has had no conversation. */
export async function savePurchase(db: Database, purchase: typeof purchases.$inferInsert): Promise<void> {
  const { visitorId, at } = purchase;
  await db.writeChat(`visitor:${visitorId}`, async (tx) => {
    const talked = await tx.chat
      .select({ id: conversations.id })
      .from(conversations)
      .where(eq(conversations.visitorId, visitorId))
      .get();
    const recent = and(eq(purchases.visitorId, visitorId), gt(purchases.at, at - DAY_MS));
    const today = (await tx.chat.select({ total: count() }).from(purchases).where(recent).get())?.total ?? 0;
    if (talked && today < MOST_A_DAY)
      await tx.chat.insert(purchases).values(purchase).onConflictDoNothing().run();
  });
}
