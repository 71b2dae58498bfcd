import { listHandoffs } from "@/db/chat/handoffs";
import { listMessages } from "@/db/chat/messages";
import { findRequest } from "@/db/chat/requests";
import type { ConversationBody, MessagePart } from "@/lib/protocol/messages";
import type { ProposalCard } from "@/lib/protocol/parts";
import { ownCard, proposalCard } from "@/lib/shop/requests/cards";
import { shopOf } from "@/lib/shop/shop";
import { handoffCard } from "./handoff-card";
import { listRunningReplies } from "./running-replies";
import type { ChatServices } from "./services";

/** A conversation with its requests and hand-offs in their present state. Only for its `shopper` do requests hold what was filed. */
export async function readTranscript(
  services: ChatServices,
  conversationId: string,
  reader: "shopper" | "staff" = "shopper",
): Promise<ConversationBody> {
  const { db } = services;
  const { config } = services.config.current();
  // Before and after, since a reply may end or begin while the messages are read.
  const before = await listRunningReplies(services, { conversationId });
  const messages = await listMessages(db, conversationId);
  const isAnyOpen = messages.some(({ metadata }) => metadata.status === "streaming");
  const after = isAnyOpen ? await listRunningReplies(services, { conversationId }) : [];
  const live = new Set([...before, ...after].map(({ replyTo }) => replyTo));
  const handoffs = (await listHandoffs(db, conversationId)).map((row) =>
    handoffCard(row, config, services.now()),
  );
  const shown = new Set(
    messages.flatMap(({ parts }) =>
      parts.flatMap((part) => (part.type === "data-proposal" ? part.data.id : [])),
    ),
  );
  const shop = shopOf(services);
  const proposals: ProposalCard[] = [];
  for (const id of shown) {
    const request = await findRequest(db, id);
    if (request)
      proposals.push(
        reader === "shopper" ? await ownCard(shop, request, conversationId) : proposalCard(shop, request),
      );
  }

  const present = (part: MessagePart): MessagePart => {
    if (part.type === "data-handoff") {
      return { ...part, data: handoffs.find(({ id }) => id === part.data.id) ?? part.data };
    }
    if (part.type === "data-proposal") {
      return {
        ...part,
        data: {
          typedParcel: part.data.typedParcel,
          ...(proposals.find(({ id }) => id === part.data.id) ?? part.data),
        },
      };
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
