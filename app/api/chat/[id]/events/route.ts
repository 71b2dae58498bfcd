import { saveShopperEvent } from "@/db/chat/conversations";
import { readJson } from "@/lib/server/http/read-input";
import { noContent, preflight } from "@/lib/server/http/route";
import { eventRequestSchema } from "@/lib/server/http/schemas";
import { conversationRoute } from "@/lib/server/http/visitor-route";

export const POST = conversationRoute(async ({ runtime, request, conversationId, arrivedAt }) => {
  const event = await readJson(request, eventRequestSchema);
  await saveShopperEvent(runtime.db, { ...event, conversationId, at: arrivedAt });
  return noContent();
});

export const OPTIONS = preflight;
