import type { Bridge, Panel } from "../loader/bridge";
import { asApiError, type CallOptions, callServer } from "./api";
import { type ChatState, createStore, hasOpenRequest, randomId, type Store } from "./chat-state";
import { type Conversation, openConversation, pageOf } from "./conversation";
import { reportNews } from "./news";
import { createSession, SIGN_IN_LAPSED } from "./session";

const DOUBLE_CLICK_MS = 500;

export interface Chat extends Panel {
  bridge: Bridge;
  store: Store<ChatState>;
  conversation(): Conversation;
  call(path: string, options?: CallOptions): Promise<Response>;
  send(text: string, photos?: string[]): void;
  /** Sends a button's words, once for a double click. */
  press(text: string): void;
  /** Shows a past conversation, or without an id a new one. */
  switchTo(conversationId?: string): void;
  loadPanel(): void;
}

/** The panel's state and all that changes it. It follows what the bridge and the saved record say. */
export function createChat(bridge: Bridge): Chat {
  const { saved } = bridge;
  const blank = { view: "chat", messages: [], handoff: null, streams: 0 } satisfies Partial<ChatState>;
  const store = createStore<ChatState>({
    ...blank,
    open: false,
    hasCart: false,
    conversationId: "",
    outbox: [],
    draft: "",
    carted: [],
    connection: "loading",
  });
  let conversation: Conversation;
  let panelQuery = "";
  let pressed = { text: "", at: 0 };

  /** A new conversation that keeps what the shopper has written but not yet delivered. */
  const restart = (toast?: string) => {
    saved.update({ conversationId: undefined, started: false, carted: [], seen: 0 });
    refresh();
    store.set({ toast });
  };
  const session = createSession(bridge, restart);

  const switchTo: Chat["switchTo"] = (conversationId) => {
    if (conversationId === store.get().conversationId) return store.set({ view: "chat" });
    saved.update({ conversationId, started: Boolean(conversationId), outbox: [], carted: [], seen: 0 });
    const left = store.get();
    refresh();
    if (left.handoff || hasOpenRequest(left))
      store.set({ toast: "店家的答复会留在上一段对话，可在历史对话里查看" });
  };

  const send = (written: string, photos?: string[]) => {
    const text = written.trim();
    store.set({ view: "chat" });
    if (/^\/(new|reset)$/i.test(text.normalize("NFKC"))) switchTo();
    else if (text || photos?.[0]) conversation.send(text, photos);
  };

  const press = (text: string) => {
    const at = performance.now();
    if (text === pressed.text && at - pressed.at < DOUBLE_CLICK_MS) return;
    pressed = { text, at };
    send(text);
  };

  const queryForPage = () => {
    const { url = "", sku } = pageOf(bridge);
    return `${new URLSearchParams({ url, ...(sku && { sku }) })}`;
  };
  const loadPanel = async () => {
    const query = queryForPage();
    panelQuery = query;
    store.set({ panelFailure: undefined });
    try {
      const panel = await (await callServer(bridge, `/widget?${query}`)).json();
      if (query === panelQuery) store.set({ panel });
    } catch (error) {
      store.set({ panelFailure: asApiError(error).message });
    }
  };

  function refresh(): void {
    const { conversationId = randomId(), customer, started, carted = [] } = saved.read();
    // Asked for a fresh identity, the host has said that there is none. The shopper is still the one who was writing.
    const lapsed = session.isRenewing() && !customer;
    const { draft = "", outbox = [] } = lapsed ? store.get() : saved.read();
    const { open } = bridge;
    const opening = open && !store.get().open;
    if (conversationId !== store.get().conversationId) {
      saved.update({ conversationId });
      conversation?.close();
      pressed.text = "";
      conversation = openConversation(conversationId, bridge, session, store, restart);
      const cleared = {
        status: undefined,
        announcement: undefined,
        toast: lapsed ? SIGN_IN_LAPSED : undefined,
      };
      store.set({
        ...blank,
        ...cleared,
        conversationId,
        draft,
        outbox,
        carted,
        connection: started ? "loading" : "ok",
      });
      conversation.begin();
    } else if (opening) conversation.catchUp();
    store.set({ open, hasCart: bridge.handles("addToCart") });
    if (open && (panelQuery !== queryForPage() || (opening && store.get().panelFailure))) loadPanel();
    session.retryIdentity();
    bridge.questions.splice(0).forEach(press);
    for (const order of bridge.orders.splice(0)) {
      const body = { orderNo: `${order?.orderNo ?? ""}` };
      session
        .call("/purchases", { body, keepalive: true })
        .catch((error) => console.error("[Daogou]", error.message));
    }
  }

  // Timers and connections die while a phone sleeps or a page waits in the back-forward cache.
  const wake = () => {
    if (document.hidden) return;
    refresh();
    conversation.catchUp();
  };
  const followOtherTab = () => saved.read().conversationId !== store.get().conversationId && refresh();
  const listeners = Object.entries({
    online: wake,
    pageshow: wake,
    visibilitychange: wake,
    storage: followOtherTab,
  });
  for (const [name, listener] of listeners) window.addEventListener(name, listener);
  const stopNews = reportNews(bridge, store);

  return {
    bridge,
    store,
    conversation: () => conversation,
    call: session.call,
    send,
    press,
    switchTo,
    loadPanel,
    refresh,
    destroy() {
      for (const [name, listener] of listeners) window.removeEventListener(name, listener);
      stopNews();
      conversation.close();
    },
  };
}
