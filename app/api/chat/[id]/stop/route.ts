import { listRunningReplies } from "@/lib/chat/running-replies";
import { conversationRoute, noContent, preflight } from "@/lib/server/http/route";

/** Ends the running reply. A message that waits behind it is still answered. */
export const POST = conversationRoute(async ({ runtime, conversationId }) => {
  const [running] = await listRunningReplies(runtime, { conversationId });
  await running?.stop();
  return noContent();
});

export const OPTIONS = preflight;
