import type { Bridge } from "../loader/bridge";
import { textOf } from "../messages/message-text";
import { type ChatState, hasOpenRequest, isReplying, type Store, wholeReplies } from "./chat-state";

const SPEAKERS = { ai: "AI 回复：", basic: "自动回复：", staff: "人工客服：", system: "", shopper: "" };

/** Tells the world outside the thread what changes in it: host, screen reader, badge and the next page. */
export function reportNews(bridge: Bridge, store: Store<ChatState>): () => void {
  let conversationId = "";
  /** Replies that were already whole, or have been reported. Unset until the history has loaded. */
  let known: Set<string> | undefined;
  let lastSaved = "";

  return store.subscribe(() => {
    const state = store.get();
    const saved = bridge.saved.read();
    // Another tab, or the host, has moved on to another conversation or shopper.
    if (saved.conversationId !== state.conversationId) return;
    if (conversationId !== state.conversationId) known = undefined;
    conversationId = state.conversationId;

    const replies = wholeReplies(state);
    if (!known && state.connection === "ok") known = new Set(replies.map(({ id }) => id));
    const seen = known && state.open ? replies.length : (saved.seen ?? 0);
    const unread = Math.max(0, replies.length - seen);
    const waiting = known
      ? Boolean(unread || state.handoff || isReplying(state) || hasOpenRequest(state))
      : saved.waiting;
    const { draft, outbox, carted } = state;
    const kept = { conversationId, draft, outbox, carted, seen, waiting };
    if (JSON.stringify(kept) !== lastSaved) bridge.saved.update(kept);
    lastSaved = JSON.stringify(kept);
    bridge.setUnread(unread);

    for (const reply of replies) {
      const { id, metadata } = reply;
      // A retry streams under the id of the reply that was cut off.
      if (!known || known.has(id) || metadata.status === "interrupted") continue;
      known.add(id);
      const text = textOf(reply);
      store.set({ announcement: SPEAKERS[metadata.author] + (text.replace(/\*\*/g, "") || "请查看卡片") });
      bridge.emit("message", { id, author: metadata.author, text });
    }
  });
}
