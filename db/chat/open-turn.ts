import { and, eq, sql } from "drizzle-orm";
import type { Author, Page } from "@/lib/protocol/messages";
import { PHOTO_ONLY } from "@/lib/protocol/photos";
import { cutText } from "@/lib/protocol/text";
import type { Database } from "../connection/database";
import { prepared } from "../connection/statements";
import { conversations, messages } from "../schema/chat/conversations";
import type { Visitor } from "../schema/chat/records";
import { findConversationOwner } from "./conversations";
import { openHandoffOf } from "./handoffs";
import { insertMessage } from "./messages";
import type { UnfinishedReply } from "./unfinished-replies";
import { listUnfinished } from "./unfinished-replies";
import { saveVisitor } from "./visitors";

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
  /** Its place among the conversation's unfinished replies, and those that must be finished first. */
  place: number;
  ahead: UnfinishedReply[];
}

export type Admission =
  | OpenTurn
  | { status: "answered"; replyId: string }
  /** Stored with no reply, because staff hold the conversation or did when it first came. */
  | { status: "for-staff" }
  | { status: "running"; reply: UnfinishedReply }
  | { status: "not-yours" | "id-taken" | "too-many" };

export interface TurnRules {
  /** The likely author of the reply. */
  author: Author;
  /** How many replies a conversation may have unfinished. */
  mostUnfinished: number;
  /** Whether its writer is still at it. */
  isBeingWritten(reply: UnfinishedReply): Promise<boolean>;
}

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

const placeAfter = (unfinished: UnfinishedReply[]): number => (unfinished.at(-1)?.place ?? 0) + 1;

async function reopen(
  tx: Database,
  sent: typeof messages.$inferSelect,
  staffHold: boolean,
  claim: { writer: number; place: number },
): Promise<Exclude<Admission, OpenTurn> | Omit<OpenTurn, "place" | "ahead">> {
  if (sent.author !== "shopper") return { status: "id-taken" };
  const reply = await tx.chat
    .select()
    .from(messages)
    .where(and(eq(messages.conversationId, sent.conversationId), eq(messages.replyTo, sent.id)))
    .get();
  if (!reply) return { status: "for-staff" };
  if (reply.status === "complete" || reply.status === "stopped")
    return { status: "answered", replyId: reply.id };
  if (staffHold) return { status: "for-staff" };
  await tx.chat
    .update(messages)
    .set({ status: "streaming", text: "", parts: [], thinkingMs: null, ...claim })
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
 * Stores a shopper's message and its empty reply, which is this server's to write. A message that came before
 * is not stored again; if its reply was never finished and nobody is writing it, that reply is opened anew.
 */
export function openTurn(db: Database, incoming: Arrival, rules: TurnRules): Promise<Admission> {
  const { visitor, conversationId, id, photos, page, arrivedAt: at } = incoming;
  const text = incoming.text || PHOTO_ONLY;
  return db.writeChat(`conversation:${conversationId}`, async (tx): Promise<Admission> => {
    const owner = await findConversationOwner(tx, conversationId);
    const isNew = owner === undefined;
    if (isNew) {
      await saveVisitor(tx, visitor, at);
      const title = cutText(text.replace(/\s+/g, " "), TITLE_LENGTH);
      await insertConversation(tx.chat).run({ id: conversationId, visitorId: visitor.id, title, at });
    } else if (owner !== visitor.id) return { status: "not-yours" };

    const unfinished = isNew ? [] : await listUnfinished(tx, { conversationId });
    const ahead: UnfinishedReply[] = [];
    for (const reply of unfinished) if (await rules.isBeingWritten(reply)) ahead.push(reply);
    const running = ahead.find(({ replyTo }) => replyTo === id);
    if (running) return { status: "running", reply: running };
    if (ahead.length >= rules.mostUnfinished) return { status: "too-many" };

    const claim = { writer: tx.peers.id, place: placeAfter(unfinished) };
    const staffHold = !isNew && (await openHandoffOf(tx, conversationId))?.state === "active";
    const sent = !isNew && (await selectById(tx.chat).get({ conversationId, id }));
    if (sent) {
      const reopened = await reopen(tx, sent, staffHold, claim);
      return reopened.status === "open" ? { ...reopened, place: claim.place, ahead } : reopened;
    }

    const said = { conversationId, id, text: incoming.text, photos, page, at };
    const { seq } = await insertMessage(tx, { ...said, author: "shopper" });
    if (staffHold) return { status: "for-staff" };
    const empty = { conversationId, author: rules.author, replyTo: id, text: "", at };
    const reply = await insertMessage(tx, { ...empty, ...claim, status: "streaming" });
    return {
      status: "open",
      message: { id, seq, text, hasPhotos: !!photos?.[0], page },
      reply: { ...reply, createdAt: at },
      place: claim.place,
      ahead,
    };
  });
}
