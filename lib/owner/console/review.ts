import {
  type ConversationSummary,
  listRecordedMessages,
  type RecordedMessage,
  summarizeConversation,
} from "@/db/console/conversation-details";
import { readTranscript } from "@/lib/chat/transcript";
import type { ChatMessage } from "@/lib/protocol/messages";
import { photoIdIn } from "@/lib/protocol/photos";
import type { OwnerServices } from "../services";
import { photoPath } from "./links";
import { maskDeep } from "./masking";

export interface ReviewedMessage extends Pick<RecordedMessage, "turn" | "trace" | "ratingReason" | "page"> {
  message: ChatMessage;
  /** What the shopper asked, for a reply. Always masked, as it may become a public policy entry. */
  question: string;
  /** The product that a reply was about: its one card, else the page's, else the last that a reply singled out. */
  about?: string;
}

export interface Review {
  summary: ConversationSummary;
  messages: ReviewedMessage[];
  /** Whether masking hid anything. */
  masked: boolean;
  handoffOpen: boolean;
}

/** The numbers of the orders shown in a conversation, which masking must leave alone. */
export function orderNumbersIn(messages: Pick<ChatMessage, "parts">[]): string[] {
  return messages
    .flatMap(({ parts }) => parts)
    .flatMap((part) => {
      if (part.type === "data-order-list") return part.data.orders.map(({ orderNo }) => orderNo);
      return part.type === "data-order" || part.type === "data-proposal" ? [part.data.orderNo] : [];
    });
}

/** A conversation as the shopper sees it, with the record of how each reply came about. */
export async function readReview(
  services: OwnerServices,
  id: string,
  revealed: boolean,
): Promise<Review | null> {
  const summary = await summarizeConversation(services.db, id);
  if (!summary) return null;
  const records = new Map((await listRecordedMessages(services.db, id)).map((record) => [record.id, record]));
  const transcript = await readTranscript(services, id, "staff");
  const keep = orderNumbersIn(transcript.messages);
  let singled: string | undefined;
  const messages = transcript.messages.map((message) => {
    const { turn = null, trace = null, ratingReason = null, page = null } = records.get(message.id) ?? {};
    const question = maskDeep(records.get(message.metadata.replyTo ?? "")?.text ?? "", keep);
    const cards = message.parts.flatMap((part) =>
      part.type === "data-products" && !part.data.nearest ? part.data.products : [],
    );
    if (cards[0]) singled = cards[1] ? undefined : cards[0].sku;
    const about = (cards[0] && singled) || records.get(message.metadata.replyTo ?? "")?.page?.sku || singled;
    const parts = message.parts.map((part) =>
      part.type === "file" ? { ...part, url: photoPath(photoIdIn(part.url) ?? "") } : part,
    );
    return { message: { ...message, parts }, turn, trace, ratingReason, page, question, about };
  });
  const plain = { summary, messages, handoffOpen: transcript.handoff !== null };
  const shown = revealed
    ? plain
    : maskDeep(plain, [...keep, ...messages.flatMap(({ about }) => about ?? [])]);
  return { ...shown, masked: JSON.stringify(shown) !== JSON.stringify(plain) };
}
