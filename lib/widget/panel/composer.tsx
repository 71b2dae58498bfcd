import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { isReplying } from "../client/chat-state";
import { Icon } from "../messages/icon";
import { PickButton, Picked, usePicking } from "../messages/photos";
import type { PanelProps } from "./panel-props";
import { matchingCommands, SlashMenu } from "./slash-menu";
import { belongsToInputMethod } from "./use-frame";

const MAX_LENGTH = 2000;

/** It stays mounted while the panel is shut or shows another view, so that picked photos are kept. */
export function Composer({ chat, state }: PanelProps): ReactNode {
  const { draft, handoff } = state;
  const input = useRef<HTMLTextAreaElement>(null);
  const [cursor, setCursor] = useState(0);
  const [dismissed, setDismissed] = useState(false);
  const commands = dismissed ? [] : matchingCommands(draft, state.panel?.commands);
  const active = commands[cursor % commands.length];
  const conversation = chat.conversation();
  const picking = usePicking(conversation.uploadPhoto, [], state.conversationId);
  const shown = state.open && state.view === "chat";
  const tooLong = draft.length > MAX_LENGTH;

  useLayoutEffect(() => {
    const field = input.current;
    if (!field || !shown) return;
    field.style.height = "";
    if (draft) field.style.height = `${field.scrollHeight}px`;
  }, [draft, shown]);

  const write = (text: string) => {
    chat.store.set({ draft: text });
    setCursor(0);
    setDismissed(false);
  };
  const send = (text: string) => {
    if (!(text.trim() || picking.urls[0]) || picking.uploading || text.length > MAX_LENGTH) return;
    write("");
    picking.keep([]);
    chat.send(text, picking.urls);
  };
  // A skill's command takes a question after it; the two that start over do not.
  const pick = (name: string) => (/^\/(new|reset)$/.test(name) ? send(name) : write(`${name} `));

  const onKeyDown = (event: KeyboardEvent) => {
    const { key } = event;
    if (belongsToInputMethod(event) || event.shiftKey) return;
    if (active && (key === "Enter" || key === "Tab")) pick(active.name);
    else if (active && key === "ArrowDown") setCursor(cursor + 1);
    else if (active && key === "ArrowUp") setCursor(cursor + commands.length - 1);
    else if (active && key === "Escape") setDismissed(true);
    else if (key === "Enter") send(chat.store.get().draft);
    else return;
    event.preventDefault();
  };

  return (
    shown && (
      <div className="dg-composer">
        {active && <SlashMenu commands={commands} active={active} onPick={pick} />}
        <div className="dg-tools">
          {handoff?.state !== "active" && (
            <button type="button" className="dg-chip" onClick={() => chat.press("转人工")}>
              <Icon name="headset" />
              转人工
            </button>
          )}
          {state.panel?.photos !== false && <PickButton picking={picking} label="图片" />}
          <span className="dg-grow dg-error" role="alert">
            {tooLong && `最多 ${MAX_LENGTH} 字，已超出 ${draft.length - MAX_LENGTH} 字`}
          </span>
          {isReplying(state) && handoff?.state !== "active" && (
            <button type="button" className="dg-chip" onClick={() => chat.conversation().stop()}>
              <Icon name="stop" />
              停止生成
            </button>
          )}
        </div>
        <Picked picking={picking} actions={conversation} />
        <div className="dg-entry">
          <textarea
            ref={input}
            className="dg-input"
            rows={1}
            value={draft}
            aria-label="输入消息"
            placeholder={handoff?.state === "active" ? "给人工客服发消息…" : "想买什么，或有什么问题？"}
            enterKeyHint="send"
            aria-autocomplete="list"
            aria-controls={active && "dg-commands"}
            aria-activedescendant={active && `dg-command-${commands.indexOf(active)}`}
            onChange={(event) => write(event.currentTarget.value)}
            onKeyDown={onKeyDown}
            onPaste={picking.onPaste}
          />
          <button
            type="button"
            className="dg-send"
            aria-label="发送"
            disabled={!(draft.trim() || picking.urls[0]) || picking.uploading > 0 || tooLong}
            // Focus stays in the field, so the phone's keyboard stays up.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => send(draft)}
          >
            <Icon name="send" size={20} />
          </button>
        </div>
      </div>
    )
  );
}
