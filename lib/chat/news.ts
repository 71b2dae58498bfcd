// Tells open panels that their conversation has a new message. It watches the database, so it misses no writer.

import { lastMessageOf, listMessagesAfter, newestSeq } from "@/db/chat/messages";
import type { Listener, News } from "./chat-state";
import { END_OF_STREAM, KEEP_ALIVE_FRAME, KEEP_ALIVE_MS, MAX_READERS, toFrame } from "./reply-stream";
import type { ChatServices } from "./services";

const MAX_IN_PROCESS = 5000;
/** Messages are not committed in the order of their places, so empty places are watched for a while. */
const MISSING = { forMs: 10_000, most: 1000 };

/** Server-sent events that name the conversation's last message: now, and whenever there is another. */
export function openNews(
  { db, chat }: ChatServices,
  conversationId: string,
): ReadableStream<Uint8Array> | "restarting" | "busy" {
  const { news } = chat;
  if (chat.closing) return "restarting";
  if (news.listeners.size >= MAX_IN_PROCESS) return "busy";

  let controller: ReadableStreamDefaultController<Uint8Array>;
  let keepAlive: NodeJS.Timeout | undefined;
  let wanted = false;
  let toldSeq = 0;
  /** Only the newest event waits, so a listener that never reads costs no memory. */
  let due: string | undefined;
  const flush = (): void => {
    if (!wanted || !due) return;
    const frame = due;
    wanted = false;
    due = undefined;
    controller.enqueue(Buffer.from(frame));
  };
  const leave = (): void => {
    clearInterval(keepAlive);
    wanted = false;
    news.listeners.delete(listener);
  };
  const listener: Listener = {
    conversationId,
    tell({ id, seq }) {
      if (seq <= toldSeq) return;
      toldSeq = seq;
      due = toFrame({ type: "news", messageId: id });
      flush();
    },
    end() {
      leave();
      controller.enqueue(Buffer.from(END_OF_STREAM));
      controller.close();
    },
  };
  // On the first read, because the answer to a HEAD request is neither read nor cancelled.
  const join = async (): Promise<void> => {
    if (chat.closing) return listener.end();

    // Listeners pile up only when connections die unnoticed, so the oldest makes room.
    const others = [...news.listeners].filter((other) => other.conversationId === conversationId);
    if (others.length >= MAX_READERS) others[0]?.end();
    news.listeners.add(listener);
    keepAlive = setInterval(() => {
      due ??= KEEP_ALIVE_FRAME;
      flush();
    }, KEEP_ALIVE_MS).unref();

    const last = await lastMessageOf(db, conversationId);
    if (last) listener.tell(last);
  };

  return new ReadableStream(
    {
      start(given) {
        controller = given;
      },
      pull() {
        wanted = true;
        return keepAlive ? flush() : join().catch(listener.end);
      },
      cancel: leave,
    },
    { highWaterMark: 0 },
  );
}

/** One query serves every listener. */
export async function pushNews({ db, chat: { news } }: ChatServices): Promise<void> {
  if (news.listeners.size === 0) {
    news.toldThrough = undefined;
    return;
  }
  news.toldThrough ??= Math.max(0, (await newestSeq(db)) - MISSING.most);
  const { missing, toldThrough } = news;
  const added = await listMessagesAfter(db, toldThrough, [...missing.keys()]);
  const [through, now] = [Math.max(toldThrough, added.at(-1)?.seq ?? 0), performance.now()];
  for (let seq = Math.max(toldThrough, through - MISSING.most) + 1; seq < through; seq++)
    missing.set(seq, now);
  for (const { seq } of added) missing.delete(seq);
  for (const [seq, since] of missing) if (now - since > MISSING.forMs) missing.delete(seq);
  news.toldThrough = through;
  const lastOf = new Map(added.map((message) => [message.conversationId, message]));
  for (const { conversationId, tell } of news.listeners) {
    const last = lastOf.get(conversationId);
    if (last) tell(last);
  }
}

/** A stopping server would otherwise wait for these streams, which never end by themselves. */
export function endNews({ listeners }: News): void {
  for (const listener of listeners) listener.end();
}
