// The two routes that every conversation runs through.

import { acceptMessage } from "@/lib/chat/accept-message";
import { verifyIdentity } from "@/lib/chat/identity";
import { END_OF_STREAM, replayOf } from "@/lib/chat/reply-stream";
import { issueToken } from "@/lib/chat/visitor-token";
import { Refusal } from "./error-response";
import { eventStreamResponse } from "./event-stream";
import { readJson } from "./read-input";
import { publicRoute, type RouteHandler, visitorRoute } from "./route";
import { chatRequestSchema, visitorRequestSchema } from "./schemas";

export const postVisitor: RouteHandler = publicRoute(async ({ runtime, snapshot, request }) => {
  const { identity: jwt } = await readJson(request, visitorRequestSchema);
  const identity = typeof jwt === "string" ? await verifyIdentity(runtime, snapshot, jwt) : undefined;
  if (identity === "no_identity_secret") {
    throw new Refusal("invalid_identity", {
      message: "店家还没有设置 DAOGOU_IDENTITY_SECRET，无法确认登录身份。",
    });
  }
  if (typeof identity === "string") throw new Refusal(identity);
  return Response.json({ token: await issueToken(runtime, identity) });
});

export const postChat: RouteHandler = visitorRoute(
  async ({ runtime, snapshot, request, visitor, clientAddress, arrivedAt }) => {
    const { id, message, page } = await readJson(request, chatRequestSchema);
    const wait = await runtime.chat.limits.messages.take(
      visitor.id,
      snapshot.config.limits.messagesPerMinute,
    );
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
      case "elsewhere":
        return eventStreamResponse(acceptance.reply.follow());
      case "answered":
        return eventStreamResponse(replayOf(acceptance.reply));
      case "for-staff":
        return eventStreamResponse(END_OF_STREAM);
      case "refused":
        throw new Refusal(acceptance.code);
    }
  },
);
