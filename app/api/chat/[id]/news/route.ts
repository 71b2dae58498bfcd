import { openNews } from "@/lib/chat/news";
import { Refusal } from "@/lib/server/http/error-response";
import { eventStreamResponse } from "@/lib/server/http/event-stream";
import { preflight } from "@/lib/server/http/route";
import { conversationRoute } from "@/lib/server/http/visitor-route";

export const GET = conversationRoute(async ({ runtime, conversationId }) => {
  const news = openNews(runtime, conversationId);
  if (typeof news === "string") throw new Refusal(news);
  return eventStreamResponse(news);
});

export const OPTIONS = preflight;
