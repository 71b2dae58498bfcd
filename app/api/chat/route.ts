import { listVisitorConversations } from "@/db/chat/conversations";
import { acceptMessage } from "@/lib/chat/accept-message";
import { END_OF_STREAM, replayOf } from "@/lib/chat/reply-stream";
import { Refusal } from "@/lib/server/http/error-response";
import { eventStreamResponse } from "@/lib/server/http/event-stream";
import { readJson } from "@/lib/server/http/read-input";
import { preflight } from "@/lib/server/http/route";
import { chatRequestSchema } from "@/lib/server/http/schemas";
import { visitorRoute } from "@/lib/server/http/visitor-route";

export const POST = visitorRoute(
  async ({ runtime, snapshot, request, visitor, clientAddress, arrivedAt }) => {
    const { id, message, page } = await readJson(request, chatRequestSchema);
    const wait = runtime.chat.limits.messages.take(visitor.id, snapshot.config.limits.messagesPerMinute);
    if (wait > 0)
      throw new Refusal("rate_limited", { message: "您发得太快了，请稍后再试。", retryAfterSeconds: wait });

    const acceptance = await acceptMessage(runtime, snapshot, {
      ...message,
      conversationId: id,
      page: page ?? undefined,
      visitor,
      clientAddress,
      arrivedAt,
      environment: "widget",
    });
    switch (acceptance.status) {
      case "live":
        return eventStreamResponse(acceptance.reply.stream.read());
      case "answered":
        return eventStreamResponse(replayOf(acceptance.reply));
      case "for-staff":
        return eventStreamResponse(END_OF_STREAM);
      case "refused":
        throw new Refusal(acceptance.code);
    }
  },
);

export const GET = visitorRoute(async ({ runtime, visitor }) =>
  Response.json({ conversations: await listVisitorConversations(runtime.db, visitor.id) }),
);

export const OPTIONS = preflight;
