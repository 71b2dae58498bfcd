import { desc, eq, gt, max, sql } from "drizzle-orm";
import { type Database, prepared } from "../connection/database";
import { messages } from "../schema/chat/conversations";

const { seq, conversationId, id } = messages;

const selectAfter = prepared((chat) =>
  chat
    .select({ seq, conversationId, id })
    .from(messages)
    .where(gt(seq, sql.placeholder("after")))
    .orderBy(seq)
    .prepare(),
);

/** The place of the newest message in any conversation. Places only ever grow. */
export async function newestSeq(db: Database): Promise<number> {
  return (
    db.chat
      .select({ seq: max(seq) })
      .from(messages)
      .get()?.seq ?? 0
  );
}

/** The messages of all conversations that were stored after that place, oldest first. */
export async function listMessagesAfter(
  db: Database,
  after: number,
): Promise<{ seq: number; conversationId: string; id: string }[]> {
  return selectAfter(db.chat).all({ after });
}

export async function lastMessageId(db: Database, conversation: string): Promise<string | undefined> {
  return db.chat
    .select({ id })
    .from(messages)
    .where(eq(conversationId, conversation))
    .orderBy(desc(seq))
    .get()?.id;
}
