import { listHandoffs } from "@/db/chat/handoffs";
import { listMessages } from "@/db/chat/messages";
import type { ConversationBody, MessagePart } from "@/lib/protocol/messages";
import { proposalCards } from "@/lib/shop/requests/cards";
import { shopOf } from "@/lib/shop/shop";
import { handoffCard } from "./handoff-card";
import type { ChatServices } from "./services";

/** A conversation as its shopper sees it, with proposals and hand-offs in their present state. */
export async function readTranscript(
  services: ChatServices,
  conversationId: string,
): Promise<ConversationBody> {
  const { db } = services;
  const { config } = services.config.current();
  const live = new Set(services.chat.replies.of(conversationId).map(({ replyTo }) => replyTo));
  const messages = await listMessages(db, conversationId);
  const handoffs = (await listHandoffs(db, conversationId)).map((row) =>
    handoffCard(row, config, services.now()),
  );
  const proposed = messages.some(({ parts }) => parts.some(({ type }) => type === "data-proposal"));
  const proposals = proposed ? await proposalCards(shopOf(services), conversationId) : [];

  const present = (part: MessagePart): MessagePart => {
    if (part.type === "data-handoff") {
      return { ...part, data: handoffs.find(({ id }) => id === part.data.id) ?? part.data };
    }
    if (part.type === "data-proposal") {
      return { ...part, data: proposals.find(({ id }) => id === part.data.id) ?? part.data };
    }
    return part;
  };
  for (const message of messages) {
    const { metadata } = message;
    message.parts = message.parts.map(present);
    // A reply that could not be stored, on a full disk say, is marked as unfinished though nobody writes it.
    if (metadata.status === "streaming" && !live.has(metadata.replyTo ?? "")) metadata.status = "interrupted";
  }
  return { messages, handoff: handoffs.find(({ state }) => state !== "closed") ?? null };
}
