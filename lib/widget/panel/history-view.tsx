import { type ReactNode, useState } from "react";
import type { ConversationListBody } from "@/lib/protocol/messages";
import { Icon } from "../messages/icon";
import { IconButton } from "./header";
import type { PanelProps } from "./panel-props";
import { useResource } from "./use-resource";
import { whenText } from "./when-text";

export function HistoryView({ chat, state }: PanelProps): ReactNode {
  const { body, placeholder, change } = useResource<ConversationListBody>(chat, "/chat");
  const [doomed, setDoomed] = useState<string>();
  if (!body) return placeholder;

  const remove = async (id: string) => {
    if (!(await change(`/chat/${id}`, { method: "DELETE" })) || id !== state.conversationId) return;
    chat.switchTo();
    chat.store.set({ view: "history" });
  };
  return (
    <div className="dg-sheet">
      {body.conversations.length === 0 && (
        <p className="dg-empty">
          <Icon name="clock" size={36} />
          还没有历史对话
        </p>
      )}
      <ul className="dg-rows">
        {body.conversations.map(({ id, title, updatedAt }) => (
          <li key={id} className="dg-line">
            <button type="button" className="dg-grow" onClick={() => chat.switchTo(id)}>
              <span className="dg-title">{title}</span>
              <span className="dg-hint">
                {id === doomed ? "删除后无法恢复" : whenText(updatedAt, Date.now())}
                {id === state.conversationId && " · 当前对话"}
              </span>
            </button>
            {id === doomed && (
              <button type="button" className="dg-button" onClick={() => remove(id)}>
                确认删除
              </button>
            )}
            <IconButton
              label={id === doomed ? "取消" : `删除对话：${title}`}
              icon={id === doomed ? "close" : "trash"}
              onClick={() => setDoomed(id === doomed ? undefined : id)}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
