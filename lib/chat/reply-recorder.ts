import type { Timings } from "@/db/schema/chat/records";
import type { ReplyWriter } from "@/lib/agent/types";
import type { Config } from "@/lib/config/schema";
import type { MessagePart, StreamChunk } from "@/lib/protocol/messages";

interface RecorderOptions {
  send(chunk: StreamChunk): void;
  thinking: Config["thinking"];
  /** Milliseconds since the message arrived. */
  elapsed(): number;
  signal: AbortSignal;
}

export interface ReplyRecorder extends ReplyWriter {
  /** Whether there is nothing for the shopper to read but thinking. */
  isBlank(): boolean;
  finish(): { parts: MessagePart[]; thinkingMs?: number; timings: Timings };
}

type Prose = Extract<MessagePart, { text: string }>;

/** Turns what the agent writes into stream chunks, and keeps the message that a client builds from them. */
export function createReplyRecorder({ send, thinking, elapsed, signal }: RecorderOptions): ReplyRecorder {
  let parts: MessagePart[] = [];
  let open: { id: string; part: Prose; since: number } | undefined;
  let opened = 0;
  let thinkingMs: number | undefined;
  const first: Omit<Timings, "totalMs"> = { firstCardMs: null, firstThinkingMs: null, firstAnswerMs: null };

  const close = (): void => {
    if (!open) return;
    send({ type: `${open.part.type}-end`, id: open.id });
    if (open.part.type === "reasoning") {
      thinkingMs = (thinkingMs ?? 0) + elapsed() - open.since;
      send({ type: "message-metadata", messageMetadata: { thinkingMs } });
    }
    open = undefined;
  };

  const write = (type: Prose["type"], delta: string): void => {
    if (signal.aborted) return;
    if (open?.part.type !== type) {
      close();
      open = { id: `${opened++}`, part: { type, text: "" }, since: elapsed() };
      first[type === "text" ? "firstAnswerMs" : "firstThinkingMs"] ??= open.since;
      parts.push(open.part);
      send({ type: `${type}-start`, id: open.id });
    }
    if (!delta) return;
    open.part.text += delta;
    send({ type: `${type}-delta`, id: open.id, delta });
  };

  const recorder: ReplyRecorder = {
    status: (label) => send({ type: "data-status", data: { label }, transient: true }),
    // A card leaves open text open, so that it never cuts a sentence in two.
    show(part) {
      if (part.type === "data-status") return recorder.status(part.data.label);
      if (part.type === "data-reset") return recorder.reset();
      const earlier = parts.findIndex(
        (shown) => shown.type === part.type && part.id !== undefined && shown.id === part.id,
      );
      parts[earlier < 0 ? parts.length : earlier] = part;
      if (part.type !== "data-notice" && part.type !== "data-choices") first.firstCardMs ??= elapsed();
      send(part);
    },
    thinking(delta) {
      if (thinking !== "off") write("reasoning", thinking === "show" ? delta : "");
    },
    text(delta) {
      // Blank space alone neither starts an answer nor ends the thinking.
      const words = open?.part.type === "text" ? delta : delta.trimStart();
      if (words) write("text", words);
    },
    reset() {
      if (!parts.some((part) => part.type === "text")) return;
      if (open?.part.type === "text") close();
      parts = parts.filter((part) => part.type !== "text");
      first.firstAnswerMs = null;
      send({ type: "data-reset", data: {}, transient: true });
    },
    isBlank: () => parts.every((part) => part.type === "reasoning"),
    finish() {
      close();
      return { parts, thinkingMs, timings: { ...first, totalMs: elapsed() } };
    },
  };
  return recorder;
}
