import type { ChatMessage, ConversationBody, MessagePart, StreamChunk } from "@/lib/protocol/messages";
import { asApiError, readStream } from "./api";
import { isReplying, type Line } from "./chat-state";

/** A streamed text keeps its id, so that later deltas find it. */
type Part = MessagePart & { id?: string };

function upsert(parts: Part[], type: string, id: string | undefined, make: (old?: Part) => Part): Part[] {
  const old = id === undefined ? undefined : parts.find((part) => part.type === type && part.id === id);
  return old ? parts.map((part) => (part === old ? make(old) : part)) : [...parts, make()];
}

/** The reply after one more chunk of its stream; undefined until it has started. */
export function applyChunk(reply: ChatMessage | undefined, chunk: StreamChunk): ChatMessage | undefined {
  if (chunk.type === "start") {
    return { id: chunk.messageId, role: "assistant", metadata: chunk.messageMetadata, parts: [] };
  }
  if (!reply) return reply;
  if ("messageMetadata" in chunk)
    return { ...reply, metadata: { ...reply.metadata, ...chunk.messageMetadata } };
  if (chunk.type === "data-reset")
    return { ...reply, parts: reply.parts.filter(({ type }) => type !== "text") };
  if ("data" in chunk) {
    if (chunk.transient || chunk.type === "data-status") return reply;
    return { ...reply, parts: upsert(reply.parts, chunk.type, chunk.id, () => chunk) };
  }
  if (chunk.type !== "reasoning-start" && !("delta" in chunk)) return reply;

  const type = chunk.type === "text-delta" ? "text" : "reasoning";
  const delta = "delta" in chunk ? chunk.delta : "";
  const parts = upsert(reply.parts, type, chunk.id, (old) => ({
    type,
    id: chunk.id,
    text: (old && "text" in old ? old.text : "") + delta,
  }));
  return { ...reply, parts };
}

export interface Transcript {
  /** Shows the reply that `response` streams, and tells whether it ended properly. */
  follow(response: Response): Promise<boolean>;
  /** Runs a request that may start a reply, and then catches up with the server. */
  whileStreaming(work: () => Promise<unknown>): Promise<void>;
  change(edit: (messages: ChatMessage[]) => ChatMessage[]): void;
  accept(body: ConversationBody): void;
  catchUp(delayMs?: number): void;
}

/** Keeps the messages on screen equal to the server's, across reloads and dropped connections. */
export function followTranscript(line: Line): Transcript {
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** Counts changes made here, so that a transcript fetched before one of them is not applied. */
  let revision = 0;
  let failures = 0;

  const change: Transcript["change"] = (edit) => {
    revision++;
    line.set({ messages: edit(line.get().messages) });
  };

  const show = (reply: ChatMessage) =>
    change((messages) =>
      messages.some(({ id }) => id === reply.id)
        ? messages.map((message) => (message.id === reply.id ? reply : message))
        : [...messages, reply],
    );

  const follow: Transcript["follow"] = async (response) => {
    let reply: ChatMessage | undefined;
    const whole = await readStream(response, (chunk) => {
      if (chunk.type === "data-status") return line.set({ status: chunk.data.label });
      if (chunk.type === "error") return line.set({ toast: chunk.errorText });
      if (/delta|reasoning|finish/.test(chunk.type)) line.set({ status: undefined });
      reply = applyChunk(reply, chunk);
      if (reply) show(reply);
    });
    if (reply?.parts.some((part) => part.type === "data-notice" && part.data.kind === "new-conversation")) {
      line.restart("已开始新对话");
    }
    if (!whole) line.set({ connection: "lost" });
    failures = whole ? 0 : failures + 1;
    return whole;
  };

  const backoff = () => (failures ? Math.min(250 * 2 ** failures, 10_000) : 0);

  const whileStreaming: Transcript["whileStreaming"] = async (work) => {
    revision++;
    line.set({ streams: line.get().streams + 1 });
    await work();
    line.set({ streams: line.get().streams - 1, status: undefined });
    catchUp(backoff());
  };

  const accept: Transcript["accept"] = ({ messages, handoff }) => {
    const before = line.get();
    // The server lists a running reply without its parts, so what has been shown of it stays.
    const kept = (message: ChatMessage) =>
      message.metadata.status === "streaming"
        ? { ...message, parts: before.messages.find(({ id }) => id === message.id)?.parts ?? message.parts }
        : message;
    // A message whose confirmation was lost on the way back is no longer outgoing.
    const outbox = before.outbox.filter(({ id }) => !messages.some((message) => message.id === id));
    line.set({ messages: messages.map(kept), handoff, outbox, connection: "ok" });
  };

  const look = async () => {
    if (line.get().streams > 0 || !line.started()) return;
    const before = ++revision;
    const body: ConversationBody = await (await line.call("")).json();
    if (revision !== before) return line.get().streams > 0 ? undefined : catchUp(500);
    accept(body);

    if (isReplying(line.get())) {
      const response = await line.call("/stream");
      // With nothing running, the reply ended between the two requests.
      return response.status === 204 ? catchUp(300) : whileStreaming(() => follow(response));
    }
    failures = 0;
  };

  function catchUp(delayMs = 0): void {
    clearTimeout(timer);
    if (line.signal.aborted) return;
    timer = setTimeout(async () => {
      try {
        await look();
      } catch (error) {
        const { status } = asApiError(error);
        if (status === 404) return line.restart();
        failures++;
        line.set({ connection: "lost" });
        if (status !== 403) catchUp(backoff());
      }
    }, delayMs);
  }

  return { follow, whileStreaming, change, accept, catchUp };
}
