import { MOST_PHOTOS } from "@/lib/protocol/photos";
import { pause } from "../client/api";
import type { Chat } from "../client/chat";
import type { MessageActions } from "../messages/actions";
import { webAddress } from "../messages/actions";
import { photosOf } from "../messages/message-text";
import { coversPage } from "./use-frame";

const CART_TIMEOUT_MS = 15_000;
const RECENT_MESSAGES = 6;

export function messageActions(
  chat: Chat,
  hasCart: boolean,
  carted: string[],
  checkoutUrl?: string,
): MessageActions {
  const { bridge, store } = chat;
  const conversation = chat.conversation();
  const { retry, rate, changeProposal, uploadPhoto, readPhoto, record } = conversation;

  const addToCart: MessageActions["addToCart"] = async ({ sku, platformId, quantity = 1 }) => {
    const answers = bridge.emit("addToCart", { sku, platformId, quantity });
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

  // A panel that reopened over the whole screen would hide the next page. A running reply goes on behind it.
  const leave = () => coversPage() && bridge.setOpen(false);
  const checkout = webAddress(bridge.attributes.checkoutUrl ?? checkoutUrl, location.href);

  return {
    checkout: checkout ? { url: checkout, leave } : undefined,
    origin: bridge.origin,
    send: chat.press,
    newConversation: () => chat.switchTo(),
    retry,
    rate,
    changeProposal,
    uploadPhoto,
    readPhoto,
    lastPhotos: () =>
      store
        .get()
        .messages.slice(-RECENT_MESSAGES)
        .filter(({ role }) => role === "user")
        .flatMap(photosOf)
        .slice(-MOST_PHOTOS),
    addToCart: hasCart ? addToCart : undefined,
    carted,
    forgetCarted: (offers) =>
      store.set({ carted: carted.filter((sku) => !offers.some((offer) => offer.sku === sku)) }),
    openProduct({ sku, platformId }, url) {
      record("product_click", sku);
      leave();
      return !bridge.emit("productClick", { sku, platformId, url }).includes(false);
    },
  };
}
