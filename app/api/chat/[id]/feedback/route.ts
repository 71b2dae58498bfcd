import { rateMessage } from "@/db/chat/messages";
import { Refusal } from "@/lib/server/http/error-response";
import { readJson } from "@/lib/server/http/read-input";
import { conversationRoute, noContent, preflight } from "@/lib/server/http/route";
import { feedbackRequestSchema } from "@/lib/server/http/schemas";

export const POST = conversationRoute(async ({ runtime, request, conversationId, arrivedAt }) => {
  const feedback = await readJson(request, feedbackRequestSchema);
  const rated = await rateMessage(runtime.db, conversationId, { ...feedback, at: arrivedAt });
  if (!rated) throw new Refusal("not_found", { message: "没有找到这条回复。" });
  return noContent();
});

export const OPTIONS = preflight;
