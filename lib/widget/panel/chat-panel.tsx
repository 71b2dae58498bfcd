import { type ReactNode, useEffect, useMemo, useRef, useSyncExternalStore } from "react";
import type { Chat } from "../client/chat";
import type { ChatState } from "../client/chat-state";
import { Composer } from "./composer";
import { Header } from "./header";
import { HistoryView } from "./history-view";
import { MemoryView } from "./memory-view";
import { themeOf } from "./theme";
import { Thread } from "./thread";
import { belongsToInputMethod, useFocusReturn, useViewport, wrapTab } from "./use-frame";

export interface PanelProps {
  chat: Chat;
  state: ChatState;
}

function OpenPanel({ chat, state }: PanelProps): ReactNode {
  const { bridge, store } = chat;
  const { view, panel, toast, conversationId } = state;
  const frame = useRef<HTMLDivElement>(null);
  const covering = useViewport(frame);
  const theme = useMemo(() => themeOf(bridge.settings), [bridge]);
  useFocusReturn(frame, bridge);
  useEffect(() => {
    const timer = toast && setTimeout(() => store.set({ toast: undefined }), 4000);
    return () => clearTimeout(timer);
  }, [toast, store]);

  // Focus falls to the page when the control that held it goes: a used chip, a filed form, another view.
  const focused = useRef<Element | null>(null);
  useEffect(() => {
    if (focused.current?.isConnected === false && document.activeElement === document.body)
      frame.current?.focus();
  });

  // The header says who answers now, which a failing model changes; the footer covers the whole conversation.
  const authors = state.messages.map(({ metadata }) => metadata.author);
  const lastAuthor = authors.filter((author) => author === "ai" || author === "basic").pop();
  const basic = lastAuthor ? lastAuthor === "basic" : panel?.mode === "basic";
  const disclosure =
    basic && !authors.includes("ai")
      ? ["基础模式：按店铺资料自动回复，未使用大模型"]
      : ["内容由 AI 生成，仅供参考", panel?.modelName, panel?.filingNumber];

  return (
    <div
      ref={frame}
      className="dg-panel"
      role="dialog"
      aria-label={bridge.settings.title}
      aria-modal={covering}
      tabIndex={-1}
      data-position={bridge.settings.position}
      data-mode={bridge.attributes.mode}
      data-entering={bridge.opener ? "" : undefined}
      style={theme}
      onFocus={({ target }) => {
        focused.current = target;
      }}
      // WeChat on iOS leaves the page shifted after the keyboard closes, until it is scrolled.
      onBlur={() =>
        /MicroMessenger/.test(navigator.userAgent) && setTimeout(() => scrollTo(scrollX, scrollY), 100)
      }
      onKeyDown={(event) => {
        if (event.key === "Tab" && covering && !event.defaultPrevented) wrapTab(event);
        if (event.key !== "Escape" || event.defaultPrevented || belongsToInputMethod(event)) return;
        if (view === "chat") bridge.setOpen(false);
        else store.set({ view: "chat" });
      }}
    >
      <Header chat={chat} state={state} mark={panel && (basic ? "基础模式" : "AI")} />
      {view === "history" && <HistoryView chat={chat} state={state} />}
      {view === "memory" && <MemoryView chat={chat} />}
      {view === "chat" && (
        <>
          <Thread key={conversationId} chat={chat} state={state} />
          <Composer chat={chat} state={state} />
        </>
      )}
      <p className="dg-disclosure">{panel && disclosure.filter(Boolean).join(" · ")}</p>
      <div className="dg-toast" role="status">
        {toast ?? (state.connection === "lost" ? "连接已断开，正在重新连接…" : null)}
      </div>
      <div className="dg-unseen" aria-live="polite" aria-atomic>
        {state.announcement}
      </div>
    </div>
  );
}

export function ChatPanel({ chat }: { chat: Chat }): ReactNode {
  const state = useSyncExternalStore(chat.store.subscribe, chat.store.get);
  return state.open && <OpenPanel chat={chat} state={state} />;
}
