import { pause } from "../client/api";
import type { Chat } from "../client/chat";
import type { MessageActions } from "../messages/actions";
import { coversPage } from "./use-frame";

const CART_TIMEOUT_MS = 15_000;

export function messageActions(chat: Chat, hasCart: boolean, carted: string[]): MessageActions {
  const { bridge, store } = chat;
  const conversation = chat.conversation();
  const { retry, rate, fileProposal, record } = conversation;

  const addToCart: MessageActions["addToCart"] = async ({ sku, platformId }) => {
    const answers = bridge.emit("addToCart", { sku, platformId, quantity: 1 });
    const results = await Promise.race([
      Promise.all(answers.map((answer) => Promise.resolve(answer).catch(console.error))),
      pause(CART_TIMEOUT_MS),
    ]);
    if (!results?.includes(true)) {
      const reasons = results?.map((result) => (result as { error?: unknown } | null)?.error);
      return { message: reasons?.find((reason) => typeof reason === "string") ?? "请重试" };
    }
    record("cart_add", sku);
    if (conversation === chat.conversation())
      store.set({ carted: [...new Set([...store.get().carted, sku])] });
    return null;
  };

  return {
    origin: bridge.origin,
    send: chat.press,
    newConversation: () => chat.switchTo(),
    retry,
    rate,
    fileProposal,
    addToCart: hasCart ? addToCart : undefined,
    carted,
    forgetCarted: (offers) =>
      store.set({ carted: carted.filter((sku) => !offers.some((offer) => offer.sku === sku)) }),
    openProduct({ sku, platformId }, url) {
      record("product_click", sku);
      // A panel that reopened over the whole screen would hide the product. A running reply goes on behind it.
      if (coversPage()) bridge.setOpen(false);
      return !bridge.emit("productClick", { sku, platformId, url }).includes(false);
    },
  };
}
