import { findConversationOwner } from "@/db/chat/conversations";
import { listRunningReplies } from "@/lib/chat/running-replies";
import { Refusal } from "@/lib/server/http/error-response";
import { eventStreamResponse } from "@/lib/server/http/event-stream";
import { noContent, preflight, visitorRoute } from "@/lib/server/http/route";

// An unused id gets 204 too, because the AI SDK's client asks to resume a chat that it has only just named.
export const GET = visitorRoute(async ({ runtime, visitor, params: { id = "" } }) => {
  const owner = await findConversationOwner(runtime.db, id);
  if (owner !== undefined && owner !== visitor.id) throw new Refusal("not_found");
  const [running] = owner ? await listRunningReplies(runtime, { conversationId: id }) : [];
  return running ? eventStreamResponse(running.follow()) : noContent();
});

export const OPTIONS = preflight;
