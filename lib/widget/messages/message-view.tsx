"use client";

import { type ReactNode, useEffect } from "react";
import type { ChatMessage } from "@/lib/protocol/messages";
import { ActionsContext, type MessageActions } from "./actions";
import { DataPartView } from "./data-part";
import { Icon } from "./icon";
import { loadMarkdown } from "./markdown/markdown";
import { linkify } from "./markdown/text-link";
import { photosOf } from "./message-text";
import { Photos } from "./photos";
import { ReplyFooter } from "./reply-footer";
import { ReplyText } from "./reply-text";
import { ThinkingRow } from "./thinking-row";

interface Props {
  message: ChatMessage;
  /** Without these the message is read-only. */
  actions?: MessageActions;
  /** Whether this is the conversation's last message. */
  latest?: boolean;
}

/** One message as the shopper sees it, in the widget and in the owner's transcripts. Needs messages.css. */
export function MessageView({ message, actions, latest = false }: Props): ReactNode {
  const { parts, metadata } = message;
  const { author, staffName, thinkingMs } = metadata;
  const streaming = metadata.status === "streaming";
  // A `system` message that answers the shopper is a reply written by code; any other is an aside.
  const aside = author === "system" && !metadata.replyTo;
  const automatic = author !== "shopper" && author !== "staff" && !aside;
  const thoughts = parts.flatMap((part) => (part.type === "reasoning" ? part : []));
  const photos = photosOf(message);
  const lastWords = parts.filter((part) => "text" in part).pop();

  // While the model is still reading, so that its first bold words never show as stars.
  useEffect(() => {
    if (author === "ai") loadMarkdown();
  }, [author]);

  const views = parts.map((part, index) => {
    const key = `${part.type}:${("data" in part && part.id) || index}`;
    if (part.type === "reasoning") {
      return (
        part === thoughts[0] && (
          <ThinkingRow
            key="thinking"
            text={thoughts.map(({ text }) => text).join("\n\n")}
            running={streaming && lastWords?.type === "reasoning"}
            thinkingMs={thinkingMs}
          />
        )
      );
    }
    if (part.type === "file") return null;
    if (part.type !== "text") return <DataPartView key={key} part={part} latest={latest && !streaming} />;
    if (!part.text.trim()) return null;
    if (automatic) return <ReplyText key={key} text={part.text} streaming={streaming} />;
    return (
      <p key={key} className={aside ? "dg-bubble dg-aside" : "dg-bubble"}>
        {author === "shopper" ? part.text : linkify(part.text)}
      </p>
    );
  });
  // Sources follow the answer and choices close the message, in whatever order they arrived.
  const placed = (place: string) =>
    views.filter((_, index) => (/source|choices/.exec(parts[index]?.type ?? "")?.[0] ?? "body") === place);

  return (
    <ActionsContext.Provider value={actions}>
      <div className="dg-message" data-author={author} data-status={metadata.status}>
        {author === "shopper" && <span className="dg-unseen">您说：</span>}
        {author === "staff" && (
          <p className="dg-fold-label">
            <Icon name="headset" />
            人工客服{staffName && ` · ${staffName}`}
          </p>
        )}
        {photos[0] && <Photos urls={photos} />}
        {placed("body")}
        {placed("source")}
        {automatic && (!streaming || lastWords) && <ReplyFooter message={message} />}
        {placed("choices")}
      </div>
    </ActionsContext.Provider>
  );
}
