import { eq, type SQL, sql } from "drizzle-orm";
import type { MessagePart } from "@/lib/protocol/messages";
import type { Gap, TraceEvent } from "@/lib/protocol/trace";
import { type Database, prepared, writeChat } from "../connection/database";
import type { ConversationState } from "../schema/chat/conversation-state";
import { conversations, gaps, messages, traces, turns } from "../schema/chat/conversations";
import type { ToolStep, TurnResult } from "../schema/chat/records";
import { raiseFlag } from "./conversations";
import { indexMessage } from "./transcript-search";

/** A finished reply is worth a longer wait for a lock than a message that can be sent again. */
const SAVE_WAIT_MS = 10_000;

export interface FinishedTurn extends TurnResult {
  conversationId: string;
  replySeq: number;
  startedAt: number;
  /** Absent: the conversation's state stays as it was. */
  state?: ConversationState;
  steps: ToolStep[];
  gaps: Gap[];
}

/** Placeholders named after their columns. Values are bound as they are, so JSON is given as text. */
function bound<Name extends string>(...names: Name[]): Record<Name, SQL> {
  return Object.fromEntries(names.map((name) => [name, sql`${sql.placeholder(name)}`])) as Record<Name, SQL>;
}

const showsProduct = (part: MessagePart): boolean =>
  part.type === "data-products" ? !!part.data.products[0] : /^data-(?:compare|kit|quote)$/.test(part.type);

const statements = prepared((chat) => {
  const figures = bound(
    ...([
      "startedAt",
      "model",
      "configVersion",
      "modelCalls",
      "inputTokens",
      "outputTokens",
      "cost",
    ] as const),
    ...(["firstCardMs", "firstThinkingMs", "firstAnswerMs", "totalMs"] as const),
  );
  return {
    reply: chat
      .update(messages)
      .set(bound("author", "status", "text", "parts", "steps", "thinkingMs"))
      .where(eq(messages.seq, sql.placeholder("replySeq")))
      .prepare(),
    conversation: chat
      .update(conversations)
      .set({
        ...bound("updatedAt"),
        productShownAt: sql`coalesce(${conversations.productShownAt}, ${sql.placeholder("productShownAt")})`,
        state: sql`coalesce(${sql.placeholder("state")}, ${conversations.state})`,
      })
      .where(eq(conversations.id, sql.placeholder("conversationId")))
      .prepare(),
    figures: chat
      .insert(turns)
      .values({ ...bound("replySeq", "conversationId"), ...figures })
      .onConflictDoUpdate({ target: turns.replySeq, set: figures })
      .prepare(),
    trace: chat
      .insert(traces)
      .values(bound("replySeq", "events"))
      .onConflictDoUpdate({ target: traces.replySeq, set: { events: sql`excluded.events` } })
      .prepare(),
  };
});

/** Stores a reply with all that is known of it, or nothing if its conversation was erased meanwhile. */
export function saveTurn(db: Database, turn: FinishedTurn): Promise<void> {
  const { conversationId, replySeq, startedAt, message, figures } = turn;
  const { author, status, thinkingMs = null } = message.metadata;
  const text = message.parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");
  const at = startedAt + figures.totalMs;
  const save = statements(db.chat);
  const work = (): void => {
    const parts = JSON.stringify(message.parts);
    const steps = turn.steps.length > 0 ? JSON.stringify(turn.steps) : null;
    if (save.reply.run({ replySeq, author, status, text, parts, steps, thinkingMs }).changes === 0) return;
    indexMessage(db, replySeq, text, message.parts);
    save.conversation.run({
      conversationId,
      updatedAt: at,
      productShownAt: message.parts.some(showsProduct) ? at : null,
      state: turn.state ? JSON.stringify(turn.state) : null,
    });
    save.figures.run({ replySeq, conversationId, startedAt, ...figures });
    save.trace.run({ replySeq, events: JSON.stringify(turn.trace) });
    for (const flag of turn.flags) raiseFlag(db, conversationId, flag, at);
    for (const gap of turn.gaps)
      db.chat
        .insert(gaps)
        .values({ conversationId, at, ...gap })
        .run();
  };
  return writeChat(db, work, SAVE_WAIT_MS);
}

export async function appendToTrace(db: Database, replySeq: number, event: TraceEvent): Promise<void> {
  const events = sql`json_insert(${traces.events}, '$[#]', json(${JSON.stringify(event)}))`;
  await writeChat(db, () =>
    db.chat.update(traces).set({ events }).where(eq(traces.replySeq, replySeq)).run(),
  );
}
