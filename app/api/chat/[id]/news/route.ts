import { openNews } from "@/lib/chat/news";
import { Refusal } from "@/lib/server/http/error-response";
import { eventStreamResponse } from "@/lib/server/http/event-stream";
import { conversationRoute, preflight } from "@/lib/server/http/route";

export const GET = conversationRoute(async ({ runtime, conversationId }) => {
  const news = openNews(runtime, conversationId);
  if (typeof news === "string") throw new Refusal(news);
  return eventStreamResponse(news);
});

export const OPTIONS = preflight;
