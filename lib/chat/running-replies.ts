// The replies that are being written, by this server or by another on the same database.
import { setTimeout as sleep } from "node:timers/promises";
import { listUnfinished, markInterrupted, type UnfinishedReply } from "@/db/chat/unfinished-replies";
import { type LiveReply, stopReplies } from "./live-replies";
import type { ChatServices } from "./services";

const LOOK_EVERY_MS = 100;

/** What one server asks of the server that writes a reply. */
export interface ReplyCall {
  type: "follow" | "stop";
  conversationId: string;
  replyTo: string;
}

export interface RunningReply {
  replyTo: string;
  place: number;
  /** Its events from the start. They end without `finish` if its server dies. */
  follow(): ReadableStream<Uint8Array>;
  /** Settles once it is stored. */
  stop(): Promise<void>;
}

export const findLive = ({ chat }: ChatServices, conversationId: string, id: string): LiveReply | undefined =>
  chat.replies.of(conversationId).find(({ replyTo }) => replyTo === id);

/** A row may say that it is being written though its server has died, or could not store it. */
export async function isBeingWritten(services: ChatServices, reply: UnfinishedReply): Promise<boolean> {
  const { peers } = services.db;
  if (reply.writer === peers.id) return !!findLive(services, reply.conversationId, reply.replyTo);
  return peers.shared && peers.isAlive(reply.writer);
}

export function elsewhere({ db }: ChatServices, reply: UnfinishedReply): RunningReply {
  const { conversationId, replyTo, place, writer } = reply;
  const call = (type: ReplyCall["type"]) => db.peers.call(writer, { type, conversationId, replyTo });
  return {
    replyTo,
    place,
    follow() {
      const reader = call("follow").getReader();
      return new ReadableStream({
        async pull(controller) {
          const { value } = await reader.read().catch(() => ({ value: undefined }));
          if (value) controller.enqueue(value);
          else controller.close();
        },
        cancel: () => reader.cancel().catch(() => {}),
      });
    },
    // A server that does not answer has died, which also ends its reply.
    stop: () =>
      call("stop")
        .pipeTo(new WritableStream())
        .catch(() => {}),
  };
}

type Whose = { conversationId: string } | { visitorId: string };

async function listElsewhere(services: ChatServices, whose: Whose): Promise<UnfinishedReply[]> {
  const { db } = services;
  const written: UnfinishedReply[] = [];
  for (const reply of db.peers.shared ? await listUnfinished(db, whose) : [])
    if (reply.writer !== db.peers.id && (await isBeingWritten(services, reply))) written.push(reply);
  return written;
}

/** In a conversation, the one that is being written comes first and those that wait for it follow. */
export async function listRunningReplies(services: ChatServices, whose: Whose): Promise<RunningReply[]> {
  const { replies } = services.chat;
  const others = (await listElsewhere(services, whose)).map((reply) => elsewhere(services, reply));
  const own =
    "conversationId" in whose
      ? replies.of(whose.conversationId)
      : replies.all().filter(({ visitorId }) => visitorId === whose.visitorId);
  const here = (reply: LiveReply): RunningReply => ({
    ...reply,
    follow: reply.stream.read,
    stop: () => stopReplies([reply], "stopped"),
  });
  return [...own.map(here), ...others].sort((a, b) => a.place - b.place);
}

/** Stops them all, and waits until they are stored. */
export async function stopRunning(services: ChatServices, whose: Whose): Promise<void> {
  await Promise.all((await listRunningReplies(services, whose)).map((reply) => reply.stop()));
}

/** Waits until no other server is writing a reply that was admitted before this place. */
export async function awaitOtherServers(
  services: ChatServices,
  conversationId: string,
  place: number,
  signal: AbortSignal,
): Promise<void> {
  const isBehind = (): Promise<boolean> =>
    listElsewhere(services, { conversationId }).then(
      (replies) => replies.some((reply) => reply.place < place),
      // While the database is away, nothing could be answered anyway.
      () => true,
    );
  while (!signal.aborted && (await isBehind())) await sleep(LOOK_EVERY_MS);
}

/**
 * Stores as interrupted the replies that nobody writes. A reply is admitted a moment before it starts, so with
 * `twice` it must have been found so the last time too.
 */
export async function interruptOrphans(services: ChatServices, { twice = true } = {}): Promise<void> {
  const { db, chat } = services;
  const found = new Set<string>();
  for (const reply of await listUnfinished(db)) {
    if (await isBeingWritten(services, reply)) continue;
    const key = `${reply.seq} ${reply.writer}`;
    if (!twice || chat.orphans.has(key)) await markInterrupted(db, reply);
    else found.add(key);
  }
  chat.orphans = found;
}
