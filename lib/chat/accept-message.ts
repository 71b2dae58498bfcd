import { type OpenTurn, openTurn } from "@/db/chat/open-turn";
import type { ConfigSnapshot } from "@/lib/config/types";
import type { Author, ChatMessage } from "@/lib/protocol/messages";
import type { LiveReply } from "./live-replies";
import { type IncomingMessage, runTurn } from "./run-turn";
import { awaitOtherServers, elsewhere, findLive, isBeingWritten, type RunningReply } from "./running-replies";
import { type ChatServices, modeOf } from "./services";
import { readTranscript } from "./transcript";
import { WORDING } from "./wording";

/** Replies that may be unfinished at once. */
const MAX_IN_CONVERSATION = 5;
const MAX_IN_PROCESS = 2000;

export type Acceptance =
  | { status: "live"; reply: LiveReply }
  | { status: "elsewhere"; reply: RunningReply }
  | { status: "answered"; reply: ChatMessage }
  | { status: "for-staff" }
  | {
      status: "refused";
      code: "not_found" | "message_id_taken" | "too_many_pending" | "busy" | "restarting";
    };

function startReply(
  services: ChatServices,
  incoming: IncomingMessage,
  turn: OpenTurn,
  author: Author,
): LiveReply {
  const { replies } = services.chat;
  const { conversationId, visitor, id: replyTo } = incoming;
  const { place, ahead } = turn;
  const reply = replies.add(
    { conversationId, visitorId: visitor.id, replyTo, place },
    async (stream, signal) => {
      if (ahead.some(({ writer }) => writer !== services.db.peers.id))
        await awaitOtherServers(services, conversationId, place, signal);
      return runTurn(services, incoming, turn, stream, signal);
    },
  );
  reply.done.catch((err) => services.log.error({ err, conversationId }, "turn not run"));
  reply.stream.send({
    type: "start",
    messageId: turn.reply.id,
    messageMetadata: { author, status: "streaming", createdAt: turn.reply.createdAt, replyTo },
  });
  if (ahead[0] || replies.of(conversationId).length > 1) {
    reply.stream.send({ type: "data-status", data: { label: WORDING.queued }, transient: true });
  }
  return reply;
}

/** Stores a shopper's message and starts its reply. The same message id twice is one turn. */
export async function acceptMessage(
  services: ChatServices,
  snapshot: ConfigSnapshot,
  incoming: IncomingMessage,
): Promise<Acceptance> {
  const { replies, closing } = services.chat;
  const { conversationId, visitor, id } = incoming;

  const pending = replies.of(conversationId);
  if (pending.some(({ visitorId }) => visitorId !== visitor.id))
    return { status: "refused", code: "not_found" };
  const running = findLive(services, conversationId, id);
  if (running) return { status: "live", reply: running };
  if (closing) return { status: "refused", code: "restarting" };
  if (pending.length >= MAX_IN_CONVERSATION) return { status: "refused", code: "too_many_pending" };
  if (replies.count() >= MAX_IN_PROCESS) return { status: "refused", code: "busy" };

  // The likely author; the reply's `finish` names the real one.
  const author = modeOf(services, snapshot) === "model" ? "ai" : "basic";
  const admission = await openTurn(services.db, incoming, {
    author,
    mostUnfinished: MAX_IN_CONVERSATION,
    isBeingWritten: (reply) => isBeingWritten(services, reply),
  });
  // A copy of this request may have started the reply while this one waited for the database.
  const started = findLive(services, conversationId, id);
  switch (admission.status) {
    case "open":
      return { status: "live", reply: started ?? startReply(services, incoming, admission, author) };
    case "running":
      if (admission.reply.writer !== services.db.peers.id)
        return { status: "elsewhere", reply: elsewhere(services, admission.reply) };
      return started ? { status: "live", reply: started } : acceptMessage(services, snapshot, incoming);
    case "too-many":
      return { status: "refused", code: "too_many_pending" };
    case "answered": {
      const { messages } = await readTranscript(services, conversationId);
      const reply = messages.find((message) => message.id === admission.replyId);
      return reply ? { status: "answered", reply } : { status: "refused", code: "not_found" };
    }
    case "for-staff":
      return admission;
    case "not-yours":
      return { status: "refused", code: "not_found" };
    case "id-taken":
      return { status: "refused", code: "message_id_taken" };
  }
}
