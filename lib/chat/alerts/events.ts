import { randomUUID } from "node:crypto";
import type { NewAlert } from "@/db/chat/alerts";
import type { Handoff } from "@/db/chat/handoffs";
import type { Config } from "@/lib/config/schema";
import type { ProposalCard } from "@/lib/protocol/parts";
import { maskPersonalNumbers } from "@/lib/shop/privacy";
import { isWorkingTime } from "../handoff-card";

/** Opens the reason of a hand-off for a danger, so that it shows wherever the reason does. */
export const URGENT = "【紧急】";

const receiversOf = ({ alerts }: Config): string[] => alerts.map(({ urlEnv }) => urlEnv);

export function handoffAlert(
  config: Config,
  { id, conversationId, reason }: Handoff,
  createdAt: number,
): NewAlert {
  const outsideHours = !isWorkingTime(config.shop, createdAt);
  const data = {
    handoffId: id,
    conversationId,
    reason: maskPersonalNumbers(reason),
    outsideHours,
    ...(reason.startsWith(URGENT) && { urgent: true }),
  };
  return {
    conversationId,
    receivers: receiversOf(config),
    event: { id: randomUUID(), type: "handoff.requested", createdAt, data },
  };
}

/** What the shopper filled in (an address, a tax number) stays in the console. */
export function requestAlert(
  config: Config,
  conversationId: string,
  { id, kind, title, orderNo }: ProposalCard,
  createdAt: number,
): NewAlert {
  const data = { requestId: id, conversationId, kind, title, orderNo };
  return {
    conversationId,
    receivers: receiversOf(config),
    event: { id: randomUUID(), type: "request.filed", createdAt, data },
  };
}
