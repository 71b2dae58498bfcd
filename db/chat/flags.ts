// A conversation is in the review queue from when a flag is raised until it is reviewed or has none left.
import { and, eq, sql } from "drizzle-orm";
import type { Flag } from "@/lib/protocol/trace";
import type { Database } from "../connection/database";
import { reviewQueue } from "../schema/chat/console";
import { flags } from "../schema/chat/conversations";

/** For use inside a transaction. */
export async function raiseFlag(
  { chat }: Database,
  conversationId: string,
  flag: Flag,
  at: number,
): Promise<void> {
  await chat
    .insert(flags)
    .values({ conversationId, flag, at })
    .onConflictDoUpdate({ target: [flags.conversationId, flags.flag], set: { at } })
    .run();
  await chat
    .insert(reviewQueue)
    .values({ conversationId, at })
    .onConflictDoUpdate({
      target: reviewQueue.conversationId,
      set: { at },
      setWhere: sql`${reviewQueue.at} < ${at}`,
    })
    .run();
}

/** For use inside a transaction. */
export async function lowerFlag({ chat }: Database, conversationId: string, flag: Flag): Promise<void> {
  const own = eq(flags.conversationId, conversationId);
  const { changes } = await chat
    .delete(flags)
    .where(and(own, eq(flags.flag, flag)))
    .run();
  if (changes > 0 && !(await chat.select().from(flags).where(own).get()))
    await chat.delete(reviewQueue).where(eq(reviewQueue.conversationId, conversationId)).run();
}
