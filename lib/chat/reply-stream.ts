import type { ChatMessage, NewsEvent, StreamChunk } from "@/lib/protocol/messages";

/** Well inside the 60 s of silence after which nginx gives up. */
export const KEEP_ALIVE_MS = 15_000;
export const MAX_READERS = 8;

export const KEEP_ALIVE_FRAME = ": keep-alive\n\n";
export const END_OF_STREAM = "data: [DONE]\n\n";

export const toFrame = (chunk: StreamChunk | NewsEvent): string => `data: ${JSON.stringify(chunk)}\n\n`;

/** One reply as server-sent events, which any number of requests can read from its start. */
export interface ReplyStream {
  send(chunk: StreamChunk): void;
  end(): void;
  read(): ReadableStream<Uint8Array>;
}

interface Reader {
  flush(): void;
  close(): void;
}

/**
 * Frames are kept once, and a reader is only a position among them, so one that never reads costs no
 * memory and delays nobody. Whatever is sent within one tick leaves as one write.
 */
export function createReplyStream(): ReplyStream {
  const frames: string[] = [];
  const readers = new Set<Reader>();
  let ended = false;
  let flushDue = false;

  const flushAll = (): void => {
    flushDue = false;
    for (const reader of readers) reader.flush();
  };

  const append = (frame: string): void => {
    if (ended) return;
    frames.push(frame);
    if (flushDue) return;
    flushDue = true;
    process.nextTick(flushAll);
  };

  const read = (): ReadableStream<Uint8Array> => {
    let controller: ReadableStreamDefaultController<Uint8Array>;
    let position = 0;
    let wanted = false;
    const write = (text: string): void => {
      wanted = false;
      controller.enqueue(Buffer.from(text));
    };
    const keepAlive = setInterval(() => wanted && write(KEEP_ALIVE_FRAME), KEEP_ALIVE_MS).unref();
    const leave = (): void => {
      clearInterval(keepAlive);
      readers.delete(reader);
    };
    const reader: Reader = {
      flush() {
        // The last frames are handed over unasked, so that no timer outlives the reply.
        if (position === frames.length || !(wanted || ended)) return;
        const text = frames.slice(position).join("");
        position = frames.length;
        write(text);
        if (ended) reader.close();
      },
      close() {
        leave();
        controller.close();
      },
    };
    // Readers pile up only when connections die unnoticed, so the oldest makes room.
    if (readers.size >= MAX_READERS) readers.values().next().value?.close();
    readers.add(reader);
    return new ReadableStream(
      {
        start(given) {
          controller = given;
          if (ended) reader.flush();
        },
        pull() {
          wanted = true;
          if (!flushDue) reader.flush();
        },
        cancel: leave,
      },
      { highWaterMark: 0 },
    );
  };

  return {
    send: (chunk) => append(toFrame(chunk)),
    end() {
      append(END_OF_STREAM);
      ended = true;
    },
    read,
  };
}

/** A stored reply as the events that would have written it. */
export function replayOf({ id, metadata, parts }: ChatMessage): string {
  const chunks: StreamChunk[] = [
    { type: "start", messageId: id, messageMetadata: metadata },
    ...parts.flatMap((part, index): StreamChunk[] =>
      part.type === "text" || part.type === "reasoning"
        ? [
            { type: `${part.type}-start`, id: `${index}` },
            { type: `${part.type}-delta`, id: `${index}`, delta: part.text },
            { type: `${part.type}-end`, id: `${index}` },
          ]
        : part.type === "file"
          ? []
          : [part],
    ),
    { type: "finish", messageMetadata: metadata },
  ];
  return chunks.map(toFrame).join("") + END_OF_STREAM;
}
