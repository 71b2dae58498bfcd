import { changeHandoff, listAbandonedHandoffs, listUnclaimedHandoffs } from "@/db/chat/handoffs";
import { handoffAlert } from "./alerts/events";
import type { ChatServices } from "./services";
import { WORDING } from "./wording";

/** Staff who forget to hand back would otherwise leave the shopper talking to nobody for good. */
const ABANDONED_AFTER_MS = 30 * 60_000;

/** Tells shoppers, once, that nobody has picked up, and puts abandoned hand-offs back in the inbox. */
export async function checkHandoffWaits(services: ChatServices): Promise<void> {
  const { db } = services;
  const { config } = services.config.current();
  const { contact } = config.shop;
  const now = services.now();
  const waitMs = Math.round(config.handoff.waitMinutes * 60_000);
  const tell = (news: string) => [
    { author: "system" as const, text: news + (contact ? WORDING.contact(contact) : "") },
  ];

  for (const { id, conversationId } of await listUnclaimedHandoffs(db, now - waitMs)) {
    await changeHandoff(db, conversationId, now, (open) =>
      open?.id === id && open.state === "waiting" && open.awayAt === null
        ? { handoff: { ...open, awayAt: now }, messages: tell(WORDING.nobodyThere) }
        : undefined,
    );
  }
  for (const { id, conversationId } of await listAbandonedHandoffs(
    db,
    now - Math.max(waitMs, ABANDONED_AFTER_MS),
  )) {
    await changeHandoff(db, conversationId, now, (open) => {
      if (open?.id !== id || open.state !== "active") return undefined;
      const handoff = { ...open, state: "waiting" as const, staffName: null, awayAt: now };
      const alert = handoffAlert(config, { ...handoff, reason: "顾客的留言一直没有人回复" }, now);
      return { handoff, messages: tell(WORDING.staffLeft), alert };
    });
  }
}
