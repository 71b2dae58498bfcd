import { type ReactNode, useEffect, useMemo, useRef, useSyncExternalStore } from "react";
import type { Chat } from "../client/chat";
import { dismiss, useBackButton } from "./back-button";
import { Composer } from "./composer";
import { Header } from "./header";
import { HistoryView } from "./history-view";
import { MemoryView } from "./memory-view";
import { themeOf } from "./theme";
import { Thread } from "./thread";
import { belongsToInputMethod, useFocusReturn, useSteadyClicks, useViewport, wrapTab } from "./use-frame";

/** The thread is hidden rather than removed, so its forms and choices keep what the shopper put in them. */
export function ChatPanel({ chat }: { chat: Chat }): ReactNode {
  const { bridge, store } = chat;
  const state = useSyncExternalStore(store.subscribe, store.get);
  const { open, view, panel, toast, conversationId } = state;
  const frame = useRef<HTMLDivElement>(null);
  const covering = useViewport(frame);
  const theme = useMemo(() => themeOf(bridge.settings), [bridge]);
  const steadyClicks = useSteadyClicks();
  useFocusReturn(frame, bridge, open);
  useBackButton(bridge, open, covering);
  useEffect(() => {
    const timer = open && toast ? setTimeout(() => store.set({ toast: undefined }), 4000) : undefined;
    return () => clearTimeout(timer);
  }, [open, toast, store]);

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
      hidden={!open}
      role="dialog"
      aria-label={bridge.settings.title}
      aria-modal={covering}
      tabIndex={-1}
      data-position={bridge.settings.position}
      data-mode={bridge.attributes.mode}
      data-entering={bridge.opener ? "" : undefined}
      style={theme}
      onClickCapture={steadyClicks}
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
        if (view === "chat") dismiss(bridge);
        else store.set({ view: "chat" });
      }}
    >
      <Header chat={chat} state={state} mark={panel && (basic ? "基础模式" : "AI")} />
      {open && view === "history" && <HistoryView chat={chat} state={state} />}
      {open && view === "memory" && <MemoryView chat={chat} />}
      <Thread key={conversationId} chat={chat} state={state} />
      <Composer chat={chat} state={state} />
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
