import { randomUUID } from "node:crypto";
import { saveShopperPhoto } from "@/db/chat/photos";
import type { Decision } from "@/db/chat/requests";
import type { TurnResult } from "@/db/schema/chat/records";
import type { Environment } from "@/lib/agent/types";
import { DAY_MS, formatDate } from "@/lib/config/time-zone";
import type { Page } from "@/lib/protocol/messages";
import type { ProposalCard } from "@/lib/protocol/parts";
import { cleanText } from "@/lib/protocol/text";
import { acceptMessage } from "./accept-message";
import { answerRequest, confirmProposal } from "./requests";
import { type ChatServices, withScratchChat } from "./services";

/** One grey pixel. */
const BLANK_PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==",
  "base64",
);

export interface TrialOptions {
  /** One named model in place of the roles, or null for basic mode. */
  model?: string | null;
  customerId?: string | null;
  environment?: Environment;
}

export interface Trial {
  /** `photos` is how many blank pictures go with the message. */
  ask(text: string, page?: Page, photos?: number): Promise<TurnResult>;
  /** Files a request as a shopper would, with stand-ins for what is blank, and then answers it as the shop. */
  submit?(card: ProposalCard, answer: { decision?: Decision["decision"]; note?: string }): Promise<void>;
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
  const upload = async (): Promise<string> => {
    const cleaned = await services.cleanPhoto(BLANK_PNG);
    const jpeg = cleaned !== "busy" && "jpeg" in cleaned ? cleaned.jpeg : BLANK_PNG;
    return saveShopperPhoto(
      services.db,
      visitor,
      { jpeg, at: services.now() },
      { since: 0, bytes: Infinity },
    );
  };
  return {
    async submit({ id, fields, items, photos }, { decision, note = "" }) {
      const tomorrow = formatDate(services.now() + DAY_MS, services.config.current().config.shop.timeZone);
      const standIns: Record<string, string> = { tel: "13800000000", email: "a@example.com", date: tomorrow };
      const values = fields
        .filter(({ required, initial }) => required || initial)
        .map(({ name, type, options, initial }) => [
          name,
          initial ?? options?.[0] ?? standIns[type] ?? "这是试用时填写的内容",
        ]);
      const chosen = items?.some(({ quantity }) => quantity > 0)
        ? items
        : items?.map((item) => ({ ...item, quantity: item.most }));
      const shopper = { visitorId: visitor.id, customerId, conversationId, clientAddress };
      const more = { items: chosen, photos: photos === "required" ? [await upload()] : [] };
      await confirmProposal(services, shopper, id, Object.fromEntries(values), more);
      if (decision) await answerRequest(services, id, { decision, note, by: "试用", seen: "filed" });
    },
    async ask(text, page, count = 0) {
      const photos = await Promise.all(Array.from({ length: count }, upload));
      const message = { id: randomUUID(), text: cleanText(text), photos, page, arrivedAt: services.now() };
      const incoming = { ...message, visitor, conversationId, clientAddress, environment, model };
      const acceptance = await acceptMessage(services, services.config.current(), incoming);
      if (acceptance.status !== "live") throw new Error("请等上一条回答完再提问。");
      return acceptance.reply.done;
    },
    close: services.close,
  };
}
