import { randomUUID } from "node:crypto";
import type { TurnResult } from "@/db/schema/chat/records";
import type { Environment } from "@/lib/agent/types";
import type { Page } from "@/lib/protocol/messages";
import { cleanText } from "@/lib/protocol/text";
import { acceptMessage } from "./accept-message";
import { type ChatServices, withScratchChat } from "./services";

export interface TrialOptions {
  /** One named model in place of the roles, or null for basic mode. */
  model?: string | null;
  customerId?: string | null;
  environment?: Environment;
}

export interface Trial {
  ask(text: string, page?: Page): Promise<TurnResult>;
  close(): void;
}

/** A conversation with the real shop, by the same path as a shopper's, that leaves no record and alerts nobody. */
export async function startTrial(real: ChatServices, options: TrialOptions = {}): Promise<Trial> {
  const { model, customerId = null, environment = "playground" } = options;
  const services = withScratchChat(real);
  const visitor = { id: randomUUID(), customerId, demo: false };
  const conversationId = randomUUID();
  // An address of its own, so that one trial never uses up another's share of the day's tokens.
  const clientAddress = `trial:${conversationId}`;
  return {
    async ask(text, page) {
      const message = { id: randomUUID(), text: cleanText(text), page, arrivedAt: services.now() };
      const incoming = { ...message, visitor, conversationId, clientAddress, environment, model };
      const acceptance = await acceptMessage(services, services.config.current(), incoming);
      if (acceptance.status !== "live") throw new Error("请等上一条回答完再提问。");
      return acceptance.reply.done;
    },
    close: services.close,
  };
}
