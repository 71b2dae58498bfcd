import { eraseConversation } from "@/db/chat/erasure";
import { stopRunning } from "@/lib/chat/running-replies";
import { readTranscript } from "@/lib/chat/transcript";
import { conversationRoute, noContent, preflight } from "@/lib/server/http/route";

export const GET = conversationRoute(async ({ runtime, conversationId }) =>
  Response.json(await readTranscript(runtime, conversationId)),
);

export const DELETE = conversationRoute(async ({ runtime, conversationId }) => {
  await stopRunning(runtime, { conversationId });
  await eraseConversation(runtime.db, conversationId);
  return noContent();
});

export const OPTIONS = preflight;
