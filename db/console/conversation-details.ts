import { asc, eq, getTableColumns, sql } from "drizzle-orm";
import type { Flag, TraceEvent } from "@/lib/protocol/trace";
import type { Database } from "../connection/database";
import { prepared } from "../connection/statements";
import { reviewQueue } from "../schema/chat/console";
import { conversations, flags, messages, traces, turns, visitors } from "../schema/chat/conversations";

export interface ConversationSummary {
  id: string;
  createdAt: number;
  updatedAt: number;
  reviewedAt: number | null;
  reviewNote: string | null;
  customerId: string | null;
  /** The whole first message: the stored title may cut a phone number too short for masking to know it. */
  opening: string;
  messageCount: number;
  flags: Flag[];
  /** When a flag was last raised, which is its place in the queue; null without flags. */
  flaggedAt: number | null;
  queued: boolean;
}

const id = sql.placeholder("id");
const selects = prepared((chat) => {
  const { createdAt, updatedAt, reviewedAt, reviewNote } = conversations;
  return {
    summary: chat
      .select({
        ...{ createdAt, updatedAt, reviewedAt, reviewNote },
        customerId: visitors.customerId,
        opening: sql<string>`coalesce((select text from messages where conversation_id = conversations.id order by seq limit 1), '')`,
        messageCount: sql<number>`(select count(*) from messages where conversation_id = conversations.id)`,
        queuedAt: reviewQueue.at,
      })
      .from(conversations)
      .innerJoin(visitors, eq(visitors.id, conversations.visitorId))
      .leftJoin(reviewQueue, eq(reviewQueue.conversationId, conversations.id))
      .where(eq(conversations.id, id))
      .prepare(),
    flags: chat.select().from(flags).where(eq(flags.conversationId, id)).orderBy(flags.flag).prepare(),
  };
});

export async function summarizeConversation(db: Database, id: string): Promise<ConversationSummary | null> {
  const row = await selects(db.chat).summary.get({ id });
  if (!row) return null;
  const { queuedAt, ...summary } = row;
  const raised = await selects(db.chat).flags.all({ id });
  return {
    id,
    ...summary,
    flags: raised.map(({ flag }) => flag),
    flaggedAt: queuedAt ?? (raised[0] ? Math.max(...raised.map(({ at }) => at)) : null),
    queued: queuedAt !== null,
  };
}

export async function readMessageText(db: Database, seq: number): Promise<string> {
  return (
    (await db.chat.select({ text: messages.text }).from(messages).where(eq(messages.seq, seq)).get())?.text ??
    ""
  );
}

export type TurnFigures = typeof turns.$inferSelect;

export type RecordedMessage = Omit<typeof messages.$inferSelect, "steps"> & {
  turn: TurnFigures | null;
  trace: TraceEvent[] | null;
};

/** Oldest first, each reply with its figures and trace. Nothing is masked yet. */
export async function listRecordedMessages(db: Database, id: string): Promise<RecordedMessage[]> {
  const { steps: _steps, ...columns } = getTableColumns(messages);
  return db.chat
    .select({ ...columns, turn: turns, trace: traces.events })
    .from(messages)
    .leftJoin(turns, eq(turns.replySeq, messages.seq))
    .leftJoin(traces, eq(traces.replySeq, messages.seq))
    .where(eq(messages.conversationId, id))
    .orderBy(asc(messages.seq))
    .all();
}
