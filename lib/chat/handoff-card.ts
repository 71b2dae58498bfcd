import type { Handoff } from "@/db/chat/handoffs";
import type { Config } from "@/lib/config/schema";
import { formatTime } from "@/lib/config/time-zone";
import type { HandoffCard } from "@/lib/protocol/parts";
import { WORDING } from "./wording";

/** Hours that end before they start run past midnight, and belong to the day on which they began. */
export function isWorkingTime({ hours, timeZone }: Config["shop"], at: number): boolean {
  if (!hours) return true;
  const weekday = Number(formatTime(at, timeZone, "d"));
  const time = formatTime(at, timeZone, "HH:mm");
  const worksOn = (daysAgo: number): boolean => hours.days.includes((weekday + 7 - daysAgo) % 7 || 7);
  if (hours.start < hours.end) return worksOn(0) && time >= hours.start && time < hours.end;
  return (worksOn(0) && time >= hours.start) || (worksOn(1) && time < hours.end);
}

export function handoffCard(handoff: Handoff, config: Config, now: number): HandoffCard {
  const { id, state } = handoff;
  const { shop } = config;
  if (state === "closed") return { id, state, message: WORDING.handoffClosed };
  if (state === "active") return { id, state, message: WORDING.staffServing(handoff.staffName ?? "") };
  const overdue = now >= handoff.createdAt + config.handoff.waitMinutes * 60_000;
  if (handoff.awayAt === null && !overdue) return { id, state, message: WORDING.waiting };
  return {
    id,
    state: "away",
    message: shop.hours && !isWorkingTime(shop, now) ? WORDING.outsideHours(shop.hours) : WORDING.nobodyThere,
    ...(shop.contact && { contact: shop.contact }),
    ...(shop.wechatQrUrl && { qrUrl: shop.wechatQrUrl }),
  };
}
