import type { TurnResult } from "@/db/schema/chat/records";
import { createReplyStream, type ReplyStream } from "./reply-stream";

interface ReplyKey {
  conversationId: string;
  visitorId: string;
  /** The id of the shopper's message. */
  replyTo: string;
  /** Orders it among the conversation's unfinished replies, on every server. */
  place: number;
}

/** A reply that is being written, or is waiting for the one before it. */
export interface LiveReply extends ReplyKey {
  stream: ReplyStream;
  /** Settles once the reply is stored and its stream has ended. */
  done: Promise<TurnResult>;
  /** `interrupted` is for a server that cannot wait: such a reply can be asked for again. */
  stop(as: "stopped" | "interrupted"): void;
}

export interface LiveReplies {
  /** Runs `write` once the conversation's earlier replies are done. No request's end affects it. */
  add(key: ReplyKey, write: (stream: ReplyStream, signal: AbortSignal) => Promise<TurnResult>): LiveReply;
  /** The running reply first. */
  of(conversationId: string): readonly LiveReply[];
  all(): LiveReply[];
  count(): number;
}

export function createLiveReplies(): LiveReplies {
  const queues = new Map<string, LiveReply[]>();
  let count = 0;
  const of = (conversationId: string): LiveReply[] => queues.get(conversationId) ?? [];

  return {
    add(key, write) {
      const { conversationId } = key;
      const earlier = of(conversationId);
      const stream = createReplyStream();
      const stopper = new AbortController();
      const done = Promise.allSettled(earlier.map((reply) => reply.done))
        .then(() => write(stream, stopper.signal))
        .finally(() => {
          const later = of(conversationId).slice(1);
          if (later.length > 0) queues.set(conversationId, later);
          else queues.delete(conversationId);
          count -= 1;
          stream.end();
        });
      const reply: LiveReply = {
        ...key,
        stream,
        done,
        stop: (as) => stopper.abort(new DOMException(as, "AbortError")),
      };
      queues.set(conversationId, [...earlier, reply]);
      count += 1;
      return reply;
    },
    of,
    all: () => [...queues.values()].flat(),
    count: () => count,
  };
}

/** How the reply that was given `signal` ends. */
export function endingOf(signal: AbortSignal): "complete" | "stopped" | "interrupted" {
  return signal.aborted ? signal.reason.message : "complete";
}

/** Stops replies and waits until they are stored. */
export async function stopReplies(
  replies: readonly LiveReply[],
  as: "stopped" | "interrupted",
): Promise<void> {
  for (const reply of replies) reply.stop(as);
  await Promise.allSettled(replies.map((reply) => reply.done));
}
