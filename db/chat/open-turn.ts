import { and, eq, sql } from "drizzle-orm";
import type { Author, Page } from "@/lib/protocol/messages";
import { PHOTO_ONLY } from "@/lib/protocol/photos";
import { cutText } from "@/lib/protocol/text";
import { type Database, prepared, writeChat } from "../connection/database";
import { conversations, messages } from "../schema/chat/conversations";
import type { Visitor } from "../schema/chat/records";
import { ownerOf } from "./conversations";
import { openHandoffOf } from "./handoffs";
import { insertMessage } from "./messages";
import { insertVisitor } from "./visitors";

const TITLE_LENGTH = 30;

/** A shopper's message as it arrives. */
export interface Arrival {
  visitor: Visitor;
  conversationId: string;
  id: string;
  text: string;
  /** The ids of photos that this visitor has uploaded. */
  photos?: string[];
  page?: Page;
  arrivedAt: number;
}

/** A stored message whose reply is not written yet. */
export interface OpenTurn {
  status: "open";
  message: { id: string; seq: number; text: string; hasPhotos: boolean; page?: Page };
  reply: { id: string; seq: number; createdAt: number };
}

export type Admission =
  | OpenTurn
  | { status: "answered"; replyId: string }
  /** Stored with no reply, because staff hold the conversation or did when it first came. */
  | { status: "for-staff" }
  | { status: "not-yours" | "id-taken" };

const { placeholder } = sql;

const insertConversation = prepared((chat) =>
  chat
    .insert(conversations)
    .values({
      id: placeholder("id"),
      visitorId: placeholder("visitorId"),
      title: placeholder("title"),
      createdAt: placeholder("at"),
      updatedAt: placeholder("at"),
    })
    .prepare(),
);

const selectById = prepared((chat) =>
  chat
    .select()
    .from(messages)
    .where(
      and(eq(messages.conversationId, placeholder("conversationId")), eq(messages.id, placeholder("id"))),
    )
    .prepare(),
);

function reopen(db: Database, sent: typeof messages.$inferSelect, staffHold: boolean): Admission {
  if (sent.author !== "shopper") return { status: "id-taken" };
  const reply = db.chat
    .select()
    .from(messages)
    .where(and(eq(messages.seq, sent.seq + 1), eq(messages.replyTo, sent.id)))
    .get();
  if (!reply) return { status: "for-staff" };
  if (reply.status === "complete" || reply.status === "stopped")
    return { status: "answered", replyId: reply.id };
  if (staffHold) return { status: "for-staff" };
  db.chat
    .update(messages)
    .set({ status: "streaming", text: "", parts: [], thinkingMs: null })
    .where(eq(messages.seq, reply.seq))
    .run();
  return {
    status: "open",
    message: {
      id: sent.id,
      seq: sent.seq,
      text: sent.text,
      hasPhotos: sent.parts.some(({ type }) => type === "file"),
      page: sent.page ?? undefined,
    },
    reply: { id: reply.id, seq: reply.seq, createdAt: reply.createdAt },
  };
}

/**
 * Stores a shopper's message and, in the very next row, its empty reply. A message that came before
 * is not stored again; if its reply was never finished, that reply is opened anew.
 */
export function openTurn(db: Database, incoming: Arrival, author: Author): Promise<Admission> {
  const { visitor, conversationId, id, photos, page, arrivedAt: at } = incoming;
  const text = incoming.text || PHOTO_ONLY;
  return writeChat(db, (): Admission => {
    const owner = ownerOf(db, conversationId);
    if (owner === undefined) {
      insertVisitor(db, visitor, at);
      const title = cutText(text.replace(/\s+/g, " "), TITLE_LENGTH);
      insertConversation(db.chat).run({ id: conversationId, visitorId: visitor.id, title, at });
    } else if (owner !== visitor.id) return { status: "not-yours" };

    const staffHold = openHandoffOf(db, conversationId)?.state === "active";
    const sent = selectById(db.chat).get({ conversationId, id });
    if (sent) return reopen(db, sent, staffHold);

    const { seq } = insertMessage(db, {
      conversationId,
      id,
      author: "shopper",
      text: incoming.text,
      photos,
      page,
      at,
    });
    if (staffHold) return { status: "for-staff" };
    const reply = insertMessage(db, {
      conversationId,
      author,
      status: "streaming",
      replyTo: id,
      text: "",
      at,
    });
    return {
      status: "open",
      message: { id, seq, text, hasPhotos: !!photos?.[0], page },
      reply: { ...reply, createdAt: at },
    };
  });
}

/** At start-up, no reply is being written. Gives the number of those that say they are. */
export function markRepliesInterrupted(db: Database): Promise<number> {
  // A literal, as in the partial index, so that SQLite can use it.
  const streaming = sql`${messages.status} = 'streaming'`;
  return writeChat(
    db,
    () => db.chat.update(messages).set({ status: "interrupted" }).where(streaming).run().changes,
  );
}
