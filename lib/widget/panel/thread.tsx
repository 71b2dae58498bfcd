import { type ClipboardEvent, Fragment, memo, type ReactNode, useEffect, useMemo } from "react";
import { isReplying, shopperMessage } from "../client/chat-state";
import { Icon } from "../messages/icon";
import { withAiLabel } from "../messages/message-text";
import { MessageView } from "../messages/message-view";
import { messageActions } from "./message-actions";
import type { PanelProps } from "./panel-props";
import { useStickToEnd } from "./use-stick-to-end";
import { Waiting } from "./waiting";
import { Welcome } from "./welcome";
import { whenText } from "./when-text";

const Message = memo(MessageView);
const PAUSE_MS = 10 * 60_000;

/** Text selected by hand takes the AI label along, as the copy button's does. */
function labelCopiedText(event: ClipboardEvent<HTMLElement>): void {
  const root = event.currentTarget.getRootNode() as { getSelection?(): Selection | null };
  const selection = root.getSelection?.() ?? getSelection();
  const written = [
    ...event.currentTarget.querySelectorAll("[data-author=ai] > :is(.dg-bubble, .dg-thinking)"),
  ];
  const touched = written.some(
    (node) => node.contains(event.target as Node) || selection?.containsNode(node, true),
  );
  if (!touched || !selection?.toString()) return;
  event.clipboardData.setData("text/plain", withAiLabel(selection.toString().trim()));
  event.preventDefault();
}

export function Thread({ chat, state }: PanelProps): ReactNode {
  const { messages, outbox, status, hasCart, carted } = state;
  const checkoutUrl = state.panel?.checkoutUrl;
  const actions = useMemo(
    () => messageActions(chat, hasCart, carted, checkoutUrl),
    [chat, hasCart, carted, checkoutUrl],
  );
  const { scroller, away, toEnd } = useStickToEnd();
  const shown = [...messages, ...outbox.map(shopperMessage)];
  const lastAsked = shown.filter(({ role }) => role === "user").pop()?.id;
  useEffect(() => {
    if (lastAsked) toEnd();
  }, [lastAsked, toEnd]);

  const running = messages.find(({ metadata }) => metadata.status === "streaming");
  const silent = running
    ? !running.parts.some((part) => "text" in part)
    : isReplying(state) && shown[shown.length - 1]?.role === "user" && state.handoff?.state !== "active";

  return (
    <div className="dg-thread" hidden={state.view !== "chat"}>
      {/* The log is not live: the panel announces each reply once, when it is whole. */}
      <div
        ref={scroller}
        className="dg-scroller"
        role="log"
        aria-live="off"
        aria-label="对话内容"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        onCopy={labelCopiedText}
      >
        <div className="dg-messages">
          <Welcome chat={chat} state={state} />
          {shown.map((message, index) => {
            const { id, metadata } = message;
            const failure = outbox.find((one) => one.id === id)?.failure;
            const paused = metadata.createdAt - (shown[index - 1]?.metadata.createdAt ?? 0) > PAUSE_MS;
            return (
              <Fragment key={id}>
                {paused && <p className="dg-hint dg-time">{whenText(metadata.createdAt, Date.now())}</p>}
                <Message message={message} actions={actions} latest={index === shown.length - 1} />
                {failure && (
                  <p className="dg-error dg-unsent" role="alert">
                    {failure}
                    <button type="button" className="dg-text-button" onClick={() => actions.retry(id)}>
                      重新发送
                    </button>
                  </p>
                )}
              </Fragment>
            );
          })}
          {(status || silent || state.connection === "loading") && <Waiting label={status} />}
        </div>
      </div>
      {away && (
        <button type="button" className="dg-chip dg-to-end" onClick={toEnd}>
          <Icon name="down" />
          回到最新
        </button>
      )}
    </div>
  );
}
