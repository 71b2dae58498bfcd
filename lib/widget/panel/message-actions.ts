import { pause } from "../client/api";
import type { Chat } from "../client/chat";
import { isReplying } from "../client/chat-state";
import type { MessageActions } from "../messages/actions";
import { coversPage } from "./use-frame";

const CART_TIMEOUT_MS = 15_000;

export function messageActions(chat: Chat, hasCart: boolean): MessageActions {
  const { bridge } = chat;
  const { retry, rate, fileProposal, record } = chat.conversation();

  const addToCart: MessageActions["addToCart"] = async ({ sku, platformId }) => {
    const answers = bridge.emit("addToCart", { sku, platformId, quantity: 1 });
    const results = await Promise.race([
      Promise.all(answers.map((answer) => Promise.resolve(answer).catch(console.error))),
      pause(CART_TIMEOUT_MS),
    ]);
    const added = Boolean(results?.includes(true));
    if (added) record("cart_add", sku);
    return added;
  };

  return {
    origin: bridge.origin,
    send: chat.send,
    newConversation: () => chat.switchTo(),
    retry,
    rate,
    fileProposal,
    addToCart: hasCart ? addToCart : undefined,
    openProduct({ sku, platformId }, url) {
      record("product_click", sku);
      // A panel that reopened over the whole screen would hide the product that the shopper asked to see.
      if (coversPage() && !isReplying(chat.store.get())) bridge.setOpen(false);
      return !bridge.emit("productClick", { sku, platformId, url }).includes(false);
    },
  };
}
