import { and, desc, eq, gt, lt, ne, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { fixedLimit, prepared } from "../connection/statements";
import type { ConversationState } from "../schema/chat/conversation-state";
import { conversations, messages } from "../schema/chat/conversations";

/** Bounds the read for a conversation that was never compressed, as in basic mode. */
const MOST_MESSAGES = 400;

export type PastMessage = Pick<typeof messages.$inferSelect, "seq" | "author" | "status" | "text" | "steps">;

export interface History {
  state: ConversationState;
  summary: string | null;
  summarizedThrough: number;
  compressions: number;
  /** Those after the summary, oldest first. */
  messages: PastMessage[];
}

const id = sql.placeholder("conversationId");

const headOf = prepared((chat) => {
  const { state, summary, summarizedThrough, compressions } = conversations;
  return chat
    .select({ state, summary, summarizedThrough, compressions })
    .from(conversations)
    .where(eq(conversations.id, id))
    .prepare();
});

const messagesOf = prepared((chat) => {
  const { seq, author, status, text, steps } = messages;
  return chat
    .select({ seq, author, status, text, steps })
    .from(messages)
    .where(
      and(
        eq(messages.conversationId, id),
        gt(seq, sql.placeholder("after")),
        lt(seq, sql.placeholder("before")),
        ne(status, "interrupted"),
      ),
    )
    .orderBy(desc(seq))
    .limit(fixedLimit(MOST_MESSAGES))
    .prepare();
});

/** What the agent knows of a conversation before the message numbered `before`. */
export async function readHistory(
  db: Database,
  conversationId: string,
  before = Number.MAX_SAFE_INTEGER,
): Promise<History> {
  const head = (await headOf(db.chat).get({ conversationId })) ?? {
    state: {},
    summary: null,
    summarizedThrough: 0,
    compressions: 0,
  };
  const past = await messagesOf(db.chat).all({ conversationId, after: head.summarizedThrough, before });
  return { ...head, messages: past.reverse() };
}

/** Stores a summary unless another was stored since `from`. The messages themselves are never touched. */
export async function saveSummary(
  db: Database,
  conversationId: string,
  { summary, from, through }: { summary: string; from: number; through: number },
): Promise<boolean> {
  const { changes } = await db.chat
    .update(conversations)
    .set({ summary, summarizedThrough: through, compressions: sql`${conversations.compressions} + 1` })
    .where(and(eq(conversations.id, conversationId), eq(conversations.summarizedThrough, from)))
    .run();
  return changes > 0;
}

/** Leaves every message up to `through` out of later requests. */
export async function restartHistory(db: Database, conversationId: string, through: number): Promise<void> {
  await db.chat
    .update(conversations)
    .set({ summary: null, summarizedThrough: through, compressions: 0 })
    .where(eq(conversations.id, conversationId))
    .run();
}
