import { and, eq, type SQL, sql } from "drizzle-orm";
import type { MessagePart } from "@/lib/protocol/messages";
import type { Gap, TraceEvent } from "@/lib/protocol/trace";
import type { Database } from "../connection/database";
import { prepared } from "../connection/statements";
import type { ConversationState } from "../schema/chat/conversation-state";
import { conversations, gaps, messages, traces, turns } from "../schema/chat/conversations";
import type { ToolStep, TurnResult } from "../schema/chat/records";
import { raiseFlag } from "./flags";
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
      .set({
        ...bound("author", "status", "text", "parts", "steps", "thinkingMs"),
        writer: null,
        place: null,
      })
      .where(
        and(eq(messages.seq, sql.placeholder("replySeq")), eq(messages.writer, sql.placeholder("writer"))),
      )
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

/** Stores a reply with all that is known of it, or nothing if it was erased or taken over by another server meanwhile. */
export function saveTurn(db: Database, turn: FinishedTurn): Promise<void> {
  const { conversationId, replySeq, startedAt, message, figures } = turn;
  const { author, status, thinkingMs = null } = message.metadata;
  const text = message.parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");
  const at = startedAt + figures.totalMs;
  const work = async (tx: Database): Promise<void> => {
    const save = statements(tx.chat);
    const parts = JSON.stringify(message.parts);
    const steps = turn.steps.length > 0 ? JSON.stringify(turn.steps) : null;
    if (
      (
        await save.reply.run({
          replySeq,
          writer: tx.peers.id,
          author,
          status,
          text,
          parts,
          steps,
          thinkingMs,
        })
      ).changes === 0
    )
      return;
    await indexMessage(tx, replySeq, text, message.parts);
    await save.conversation.run({
      conversationId,
      updatedAt: at,
      productShownAt: message.parts.some(showsProduct) ? at : null,
      state: turn.state ? JSON.stringify(turn.state) : null,
    });
    await save.figures.run({ replySeq, conversationId, startedAt, ...figures });
    await save.trace.run({ replySeq, events: JSON.stringify(turn.trace) });
    for (const flag of turn.flags) await raiseFlag(tx, conversationId, flag, at);
    for (const gap of turn.gaps)
      await tx.chat
        .insert(gaps)
        .values({ conversationId, at, ...gap })
        .run();
  };
  return db.writeChat(`conversation:${conversationId}`, work, SAVE_WAIT_MS);
}

export async function appendToTrace(db: Database, replySeq: number, event: TraceEvent): Promise<void> {
  const own = eq(traces.replySeq, replySeq);
  const trace = await db.chat.select().from(traces).where(own).get();
  if (trace)
    await db.chat
      .update(traces)
      .set({ events: [...trace.events, event] })
      .where(own)
      .run();
}
