// Replies that are stored as still being written, and by which server.
import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Connection } from "../connection/connection";
import type { Database } from "../connection/database";
import { prepared } from "../connection/statements";
import { conversations, messages } from "../schema/chat/conversations";

export interface UnfinishedReply {
  seq: number;
  conversationId: string;
  /** The id of the shopper's message. */
  replyTo: string;
  /** As `Peers` knows it. */
  writer: number;
  place: number;
}

// A literal, as in the partial index, so that it can be used.
const isStreaming = sql`${messages.status} = 'streaming'`;
const writer = sql<number>`coalesce(${messages.writer}, 0)`;
const place = sql<number>`coalesce(${messages.place}, 0)`;

function selectWhere(chat: Connection, condition?: SQL) {
  const { seq, conversationId } = messages;
  return chat
    .select({ seq, conversationId, replyTo: sql<string>`${messages.replyTo}`, writer, place })
    .from(messages)
    .where(and(isStreaming, condition))
    .orderBy(place);
}

const inConversation = prepared((chat) =>
  selectWhere(chat, eq(messages.conversationId, sql.placeholder("conversationId"))).prepare(),
);

/** In the order in which each conversation's are written. */
export function listUnfinished(
  { chat }: Database,
  { conversationId, visitorId }: { conversationId?: string; visitorId?: string } = {},
): Promise<UnfinishedReply[]> {
  if (conversationId !== undefined) return inConversation(chat).all({ conversationId });
  const ofVisitor = sql`${messages.conversationId} in (select id from ${conversations} where visitor_id = ${visitorId})`;
  return selectWhere(chat, visitorId === undefined ? undefined : ofVisitor).all();
}

/** Does nothing if the reply has been finished or opened anew since it was listed. */
export async function markInterrupted({ chat }: Database, reply: UnfinishedReply): Promise<void> {
  await chat
    .update(messages)
    .set({ status: "interrupted" })
    .where(and(eq(messages.seq, reply.seq), isStreaming, eq(writer, reply.writer), eq(place, reply.place)))
    .run();
}
