import { findConversationOwner } from "@/db/chat/conversations";
import { eraseShopper } from "@/db/chat/erasure";
import { stopReplies } from "@/lib/chat/live-replies";
import type { OwnerServices } from "../services";

/** Erases whoever had this conversation, once their replies in any conversation have stopped writing. */
export async function eraseShopperOf({ db, chat }: OwnerServices, conversationId: string): Promise<boolean> {
  const visitorId = await findConversationOwner(db, conversationId);
  if (!visitorId) return false;
  const running = chat.replies.all().filter((reply) => reply.visitorId === visitorId);
  await stopReplies(running, "stopped");
  return eraseShopper(db, visitorId);
}
