import { rateMessage } from "@/db/chat/messages";
import { Refusal } from "@/lib/http/error-response";
import { readJson } from "@/lib/http/read-input";
import { noContent, preflight } from "@/lib/http/route";
import { feedbackRequestSchema } from "@/lib/http/schemas";
import { conversationRoute } from "@/lib/http/visitor-route";

export const POST = conversationRoute(async ({ runtime, request, conversationId, arrivedAt }) => {
  const feedback = await readJson(request, feedbackRequestSchema);
  const rated = await rateMessage(runtime.db, conversationId, { ...feedback, at: arrivedAt });
  if (!rated) throw new Refusal("not_found", { message: "没有找到这条回复。" });
  return noContent();
});

export const OPTIONS = preflight;
