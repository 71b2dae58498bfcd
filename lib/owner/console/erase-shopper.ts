import { findConversationOwner } from "@/db/chat/conversations";
import { eraseShopper } from "@/db/chat/erasure";
import { stopRunning } from "@/lib/chat/running-replies";
import type { OwnerServices } from "../services";

/** Erases whoever had this conversation, once their replies in any conversation have stopped writing. */
export async function eraseShopperOf(services: OwnerServices, conversationId: string): Promise<boolean> {
  const { db } = services;
  const visitorId = await findConversationOwner(db, conversationId);
  if (!visitorId) return false;

  await stopRunning(services, { visitorId });
  return eraseShopper(db, visitorId);
}
