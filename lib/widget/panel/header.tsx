import type { ReactNode } from "react";
import { Icon, type IconName } from "../messages/icon";
import { dismiss } from "./back-button";
import type { PanelProps } from "./panel-props";

const TITLES = { history: "历史对话", memory: "我的偏好" };

export function IconButton(props: { label: string; icon: IconName; onClick(): void }): ReactNode {
  const { label, icon, onClick } = props;
  return (
    <button type="button" className="dg-icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} size={20} />
    </button>
  );
}

export function Header({ chat, state, mark }: PanelProps & { mark?: string }): ReactNode {
  const { bridge, store } = chat;
  const { view, handoff } = state;
  return (
    <div className="dg-header">
      {view === "chat" ? (
        <>
          <h2>{bridge.settings.title}</h2>
          {mark && (
            <span className="dg-badge" data-tone="accent">
              {handoff?.state === "active" ? "人工服务中" : mark}
            </span>
          )}
          <span className="dg-grow" />
          <IconButton label="新对话" icon="compose" onClick={() => chat.switchTo()} />
          <IconButton label={TITLES.history} icon="clock" onClick={() => store.set({ view: "history" })} />
          <IconButton label={TITLES.memory} icon="person" onClick={() => store.set({ view: "memory" })} />
        </>
      ) : (
        <>
          <IconButton label="返回" icon="left" onClick={() => store.set({ view: "chat" })} />
          <h2 className="dg-grow">{TITLES[view]}</h2>
        </>
      )}
      {bridge.attributes.mode !== "page" && (
        <IconButton label="关闭" icon="close" onClick={() => dismiss(bridge)} />
      )}
    </div>
  );
}
