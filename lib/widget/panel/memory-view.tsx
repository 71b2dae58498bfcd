import type { ReactNode } from "react";
import type { MemoryBody } from "@/lib/protocol/messages";
import type { Chat } from "../client/chat";
import { Icon } from "../messages/icon";
import { IconButton } from "./header";
import { useResource } from "./use-resource";

export function MemoryView({ chat }: { chat: Chat }): ReactNode {
  const { body, placeholder, change } = useResource<MemoryBody>(chat, "/memory");
  if (!body) return placeholder;
  const { enabled, entries } = body;

  return (
    <div className="dg-sheet">
      <div className="dg-rows">
        <div className="dg-line">
          <div className="dg-grow">
            <b id="dg-memory">记住我的偏好</b>
            <p className="dg-hint">您提到的型号、预算和喜好，下次不用再说一遍。</p>
          </div>
          <button
            type="button"
            className="dg-switch"
            role="switch"
            aria-checked={enabled}
            aria-labelledby="dg-memory"
            onClick={() => change("/memory", { method: "PATCH", body: { enabled: !enabled } })}
          />
        </div>
      </div>
      {entries.length === 0 ? (
        <p className="dg-empty">
          <Icon name="person" size={36} />
          {enabled ? "还没有记下任何内容" : "已关闭，不会记下您的偏好"}
        </p>
      ) : (
        <>
          <ul className="dg-rows" aria-label="已记住的内容">
            {entries.map(({ id, text }) => (
              <li key={id} className="dg-line">
                <span className="dg-grow">{text}</span>
                <IconButton
                  label={`删除：${text}`}
                  icon="trash"
                  onClick={() => change(`/memory?id=${id}`, { method: "DELETE" })}
                />
              </li>
            ))}
          </ul>
          <button
            type="button"
            className="dg-text-button"
            onClick={() => change("/memory", { method: "DELETE" })}
          >
            全部删除
          </button>
        </>
      )}
    </div>
  );
}
