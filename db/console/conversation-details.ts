import { asc, eq, getTableColumns } from "drizzle-orm";
import type { Flag, TraceEvent } from "@/lib/protocol/trace";
import { type Database, prepared } from "../connection/database";
import { messages, traces, turns } from "../schema/chat/conversations";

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

type SummaryRow = Omit<ConversationSummary, "flags" | "queued"> & { flags: string; queued: number };

const selectSummary = prepared(({ $client }) =>
  $client.prepare<[string], SummaryRow>(
    `SELECT c.id, c.created_at AS createdAt, c.updated_at AS updatedAt, c.reviewed_at AS reviewedAt,
       c.review_note AS reviewNote, v.customer_id AS customerId, q.at IS NOT NULL AS queued,
       coalesce((SELECT text FROM messages WHERE conversation_id = c.id ORDER BY seq LIMIT 1), '') AS opening,
       (SELECT count(*) FROM messages WHERE conversation_id = c.id) AS messageCount,
       (SELECT json_group_array(flag) FROM flags WHERE conversation_id = c.id) AS flags,
       coalesce(q.at, (SELECT max(at) FROM flags WHERE conversation_id = c.id)) AS flaggedAt
     FROM conversations c JOIN visitors v ON v.id = c.visitor_id
     LEFT JOIN review_queue q ON q.conversation_id = c.id WHERE c.id = ?`,
  ),
);

export async function summarizeConversation(db: Database, id: string): Promise<ConversationSummary | null> {
  const row = selectSummary(db.chat).get(id);
  return row ? { ...row, flags: JSON.parse(row.flags), queued: row.queued === 1 } : null;
}

export async function readMessageText(db: Database, seq: number): Promise<string> {
  return (
    db.chat.select({ text: messages.text }).from(messages).where(eq(messages.seq, seq)).get()?.text ?? ""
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
