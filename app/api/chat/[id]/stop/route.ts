import { stopReplies } from "@/lib/chat/live-replies";
import { conversationRoute, noContent, preflight } from "@/lib/server/http/route";

/** Ends the running reply. A message that waits behind it is still answered. */
export const POST = conversationRoute(async ({ runtime, conversationId }) => {
  await stopReplies(runtime.chat.replies.of(conversationId).slice(0, 1), "stopped");
  return noContent();
});

export const OPTIONS = preflight;
