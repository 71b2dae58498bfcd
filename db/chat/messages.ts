import { randomUUID } from "node:crypto";
import { and, desc, eq, gt, max, ne, type SQL, sql } from "drizzle-orm";
import type {
  Author,
  ChatMessage,
  FilePart,
  MessagePart,
  MessageStatus,
  Page,
  Rating,
} from "@/lib/protocol/messages";
import type { DataPart } from "@/lib/protocol/parts";
import { PHOTO_ONLY, photoUrl } from "@/lib/protocol/photos";
import type { Database } from "../connection/database";
import { fixedLimit, prepared } from "../connection/statements";
import { conversations, messages, visitors } from "../schema/chat/conversations";
import { insertAlert, type NewAlert } from "./alerts";
import { findConversationOwner } from "./conversations";
import { lowerFlag, raiseFlag } from "./flags";
import { claimPhotos } from "./photos";
import { indexMessage } from "./transcript-search";

const { seq, conversationId, id } = messages;

/** The place of the newest message in any conversation. Places only ever grow. */
export async function newestSeq(db: Database): Promise<number> {
  return (
    (
      await db.chat
        .select({ seq: max(seq) })
        .from(messages)
        .get()
    )?.seq ?? 0
  );
}

type Placed = { seq: number; conversationId: string; id: string };

const selectAfter = prepared((chat) => {
  const where = (condition: SQL) => chat.select({ seq, conversationId, id }).from(messages).where(condition);
  return where(gt(seq, sql.placeholder("after")))
    .unionAll(where(chat.among(seq, sql.placeholder("also"))))
    .prepare();
});

/** The messages of all conversations that are after that place or at one of the others, oldest first. */
export async function listMessagesAfter(db: Database, after: number, also: number[]): Promise<Placed[]> {
  return (await selectAfter(db.chat).all({ after, also })).sort((a, b) => a.seq - b.seq);
}

export async function lastMessageOf(db: Database, conversation: string): Promise<Placed | undefined> {
  return db.chat
    .select({ seq, conversationId, id })
    .from(messages)
    .where(eq(conversationId, conversation))
    .orderBy(desc(seq))
    .limit(fixedLimit(1))
    .get();
}

export interface NewMessage {
  conversationId: string;
  author: Author;
  text: string;
  at: number;
  id?: string;
  status?: MessageStatus;
  replyTo?: string;
  page?: Page;
  staffName?: string;
  /** The ids of the conversation's visitor's photos. */
  photos?: string[];
  cards?: DataPart[];
  /** For a reply that is yet to be written. */
  writer?: number;
  place?: number;
}

const { placeholder } = sql;

const insert = prepared((chat) =>
  chat
    .insert(messages)
    .values({
      conversationId: placeholder("conversationId"),
      id: placeholder("id"),
      author: placeholder("author"),
      status: placeholder("status"),
      replyTo: placeholder("replyTo"),
      text: placeholder("text"),
      parts: placeholder("parts"),
      // Bound as text, since the column's own encoder would write an absent page as the word null.
      page: sql`${placeholder("page")}`,
      staffName: placeholder("staffName"),
      createdAt: placeholder("at"),
      writer: placeholder("writer"),
      place: placeholder("place"),
    })
    .returning({ seq })
    .prepare(),
);

const touchConversation = prepared((chat) =>
  chat
    .update(conversations)
    .set({ updatedAt: sql`${placeholder("at")}` })
    .where(eq(conversations.id, placeholder("conversationId")))
    .prepare(),
);

const selectShown = prepared((chat) => {
  const { id, author, status, createdAt, replyTo, staffName, thinkingMs, rating, parts } = messages;
  return chat
    .select({ id, author, status, createdAt, replyTo, staffName, thinkingMs, rating, parts })
    .from(messages)
    .where(eq(messages.conversationId, placeholder("conversationId")))
    .orderBy(messages.seq)
    .prepare();
});

/** For use inside a transaction. */
export async function insertMessage(db: Database, message: NewMessage): Promise<{ id: string; seq: number }> {
  const { conversationId, author, at, photos = [], cards = [], id = randomUUID() } = message;
  const parts: MessagePart[] = [
    ...(message.text ? [{ type: "text" as const, text: message.text }] : []),
    ...cards,
  ];
  const text = message.text || (photos[0] ? PHOTO_ONLY : cards[0] ? "[商品卡片]" : "");
  const { seq } = await insert(db.chat).get({
    conversationId,
    id,
    author,
    text,
    at,
    status: message.status ?? "complete",
    parts,
    replyTo: message.replyTo ?? null,
    page: message.page ? JSON.stringify(message.page) : null,
    staffName: message.staffName ?? null,
    writer: message.writer ?? null,
    place: message.place ?? null,
  });

  if (photos[0]) {
    const files = (
      await claimPhotos(db, (await findConversationOwner(db, conversationId)) ?? "", photos, {
        messageSeq: seq,
      })
    ).map(
      (photo): FilePart => ({ type: "file", url: photoUrl(conversationId, photo), mediaType: "image/jpeg" }),
    );
    await db.chat
      .update(messages)
      .set({ parts: [...files, ...parts] })
      .where(eq(messages.seq, seq))
      .run();
  }
  if (text) {
    await indexMessage(db, seq, text, cards);
    await touchConversation(db.chat).run({ conversationId, at });
  }
  return { id, seq };
}

/** Adds a message that answers none, unless the conversation is gone, and queues the alert that goes with it. */
export function addMessage(db: Database, message: NewMessage, alert?: NewAlert): Promise<void> {
  return db.writeChat(`conversation:${message.conversationId}`, async (tx) => {
    if (!(await findConversationOwner(tx, message.conversationId))) return;
    await insertMessage(tx, message);
    if (alert) await insertAlert(tx, alert);
  });
}

/** Adds a message to the given conversation or, if that is gone, to the visitor's latest or a new one with this title. */
export function tellVisitor(
  db: Database,
  { visitorId, conversationId, title }: { visitorId: string; conversationId: string | null; title: string },
  message: Omit<NewMessage, "conversationId">,
): Promise<void> {
  const { at } = message;
  return db.writeChat(`visitor:${visitorId}`, async (tx) => {
    if (!(await tx.chat.select({ id: visitors.id }).from(visitors).where(eq(visitors.id, visitorId)).get()))
      return;
    const { id } =
      (await tx.chat
        .select({ id: conversations.id })
        .from(conversations)
        .where(eq(conversations.visitorId, visitorId))
        .orderBy(desc(eq(conversations.id, conversationId ?? "")), desc(conversations.updatedAt))
        .get()) ??
      (await tx.chat
        .insert(conversations)
        .values({ id: randomUUID(), visitorId, title, createdAt: at, updatedAt: at })
        .returning({ id: conversations.id })
        .get());
    await addMessage(tx, { ...message, conversationId: id });
  });
}

export async function listMessages(db: Database, conversationId: string): Promise<ChatMessage[]> {
  return (await selectShown(db.chat).all({ conversationId })).map(
    ({ id, parts, author, status, createdAt, replyTo, staffName, thinkingMs, rating }) => ({
      id,
      role: author === "shopper" ? "user" : "assistant",
      metadata: {
        author,
        status,
        createdAt,
        ...(replyTo !== null && { replyTo }),
        ...(staffName !== null && { staffName }),
        ...(thinkingMs !== null && { thinkingMs }),
        ...(rating !== null && { rating }),
      },
      parts,
    }),
  );
}

/** False when the conversation has no such reply. It stays flagged while any reply in it is rated down. */
export function rateMessage(
  db: Database,
  conversationId: string,
  feedback: { messageId: string; rating: Rating | null; reason?: string | null; at: number },
): Promise<boolean> {
  const { messageId, rating, reason, at } = feedback;
  const inConversation = eq(messages.conversationId, conversationId);
  return db.writeChat(`conversation:${conversationId}`, async (tx) => {
    const { changes } = await tx.chat
      .update(messages)
      .set({ rating, ratingReason: (rating && reason) || null })
      .where(and(inConversation, eq(messages.id, messageId), ne(messages.author, "shopper")))
      .run();
    if (changes === 0) return false;
    const ratedDown = and(inConversation, eq(messages.rating, "down"));
    if (rating === "down") await raiseFlag(tx, conversationId, "thumbs_down", at);
    else if (!(await tx.chat.select({ seq }).from(messages).where(ratedDown).get()))
      await lowerFlag(tx, conversationId, "thumbs_down");
    return true;
  });
}
