import { randomUUID } from "node:crypto";
import { changeHandoff, type Handoff, type HandoffChange } from "@/db/chat/handoffs";
import type { NewMessage } from "@/db/chat/messages";
import type { HandoffCard } from "@/lib/protocol/parts";
import { cleanText, cutText } from "@/lib/protocol/text";
import { handoffAlert, URGENT } from "./alerts/events";
import { handoffCard, isWorkingTime } from "./handoff-card";
import { stopRunning } from "./running-replies";
import type { ChatServices } from "./services";
import { WORDING } from "./wording";

const REASON_LENGTH = 200;

function newHandoff(conversationId: string, reason: string, createdAt: number): Handoff {
  const unset = { staffName: null, awayAt: null, takenAt: null, closedAt: null };
  return { id: randomUUID(), conversationId, reason, state: "waiting", createdAt, ...unset };
}

/** Records a request for a person and alerts the staff, in or out of hours. Only a danger alerts them twice. */
export async function requestHandoff(
  services: ChatServices,
  conversationId: string,
  reason: string,
  urgent = false,
): Promise<HandoffCard> {
  const { config } = services.config.current();
  const now = services.now();
  const handoff = await changeHandoff(services.db, conversationId, now, (open) => {
    if (open && (!urgent || open.reason.startsWith(URGENT))) return undefined;
    const said = cutText((urgent ? URGENT : "") + cleanText(reason).replaceAll(URGENT, ""), REASON_LENGTH);
    const asked = open ? { ...open, reason: said } : newHandoff(conversationId, said, now);
    if (!open && !isWorkingTime(config.shop, now)) asked.awayAt = now;
    return { handoff: asked, alert: handoffAlert(config, asked, now) };
  });
  if (!handoff) throw new Error("The conversation has been erased.");
  return handoffCard(handoff, config, now);
}

async function actAsStaff(
  services: ChatServices,
  conversationId: string,
  staffName: string,
  said: NonNullable<HandoffChange["messages"]>,
): Promise<boolean> {
  const now = services.now();
  const handoff = await changeHandoff(services.db, conversationId, now, (open) => {
    if (open?.state === "active" && open.staffName === staffName) return { handoff: open, messages: said };
    return {
      handoff: {
        ...(open ?? newHandoff(conversationId, "客服主动接入", now)),
        state: "active",
        staffName,
        takenAt: now,
      },
      messages: [{ author: "system", text: WORDING.staffJoined(staffName) }, ...said],
    };
  });
  await stopRunning(services, { conversationId });
  return handoff !== undefined;
}

/** Silences the assistant, in mid-reply too, whether or not the shopper asked. False: no such conversation. */
export function takeOver(
  services: ChatServices,
  conversationId: string,
  staffName: string,
): Promise<boolean> {
  return actAsStaff(services, conversationId, staffName, []);
}

/** Takes the conversation over if need be. False: no such conversation, or nothing to send. */
export async function sendStaffReply(
  services: ChatServices,
  conversationId: string,
  staffName: string,
  text: string,
  { photos = [], cards = [] }: Pick<NewMessage, "photos" | "cards"> = {},
): Promise<boolean> {
  const message = { author: "staff", staffName, text: cleanText(text), photos, cards } as const;
  return (
    !!(message.text || photos[0] || cards[0]) && actAsStaff(services, conversationId, staffName, [message])
  );
}

/** Closes the open hand-off, taken or not. False: there was none. */
export async function handBack(services: ChatServices, conversationId: string): Promise<boolean> {
  const now = services.now();
  const closed = await changeHandoff(
    services.db,
    conversationId,
    now,
    (open) =>
      open && {
        handoff: { ...open, state: "closed", closedAt: now },
        messages: [{ author: "system", text: WORDING.handedBack }],
      },
  );
  return closed !== undefined;
}
