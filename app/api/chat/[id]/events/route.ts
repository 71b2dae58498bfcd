import { saveShopperEvent } from "@/db/chat/conversations";
import { readJson } from "@/lib/server/http/read-input";
import { conversationRoute, noContent, preflight } from "@/lib/server/http/route";
import { eventRequestSchema } from "@/lib/server/http/schemas";

export const POST = conversationRoute(async ({ runtime, request, conversationId, arrivedAt }) => {
  const event = await readJson(request, eventRequestSchema);
  await saveShopperEvent(runtime.db, { ...event, conversationId, at: arrivedAt });
  return noContent();
});

export const OPTIONS = preflight;
