import { findConversationOwner } from "@/db/chat/conversations";
import type { Visitor } from "@/db/schema/chat/records";
import { readToken } from "@/lib/chat/visitor-token";
import { Refusal } from "./error-response";
import { publicRoute, type RouteContext, type RouteHandler } from "./route";

export interface VisitorContext extends RouteContext {
  visitor: Visitor;
}

/** A public route that needs a visitor's token. */
export function visitorRoute(handle: (context: VisitorContext) => Promise<Response>): RouteHandler {
  return publicRoute(async (context) => {
    const token = /^Bearer +(\S+)$/i.exec(context.request.headers.get("authorization") ?? "")?.[1];
    if (!token)
      throw new Refusal("invalid_token", { message: "缺少访客令牌，请先调用 POST /api/visitors。" });
    const visitor = await readToken(context.runtime, token);
    if (typeof visitor === "string") throw new Refusal(visitor);
    return handle({ ...context, visitor });
  });
}

/** A route under /api/chat/:id. Someone else's conversation looks the same as one that does not exist. */
export function conversationRoute(
  handle: (context: VisitorContext & { conversationId: string }) => Promise<Response>,
): RouteHandler {
  return visitorRoute(async (context) => {
    const conversationId = context.params.id ?? "";
    const owner = await findConversationOwner(context.runtime.db, conversationId);
    if (owner !== context.visitor.id) throw new Refusal("not_found");
    return handle({ ...context, conversationId });
  });
}
