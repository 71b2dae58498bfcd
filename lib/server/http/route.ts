import { findConversationOwner } from "@/db/chat/conversations";
import type { Visitor } from "@/db/schema/chat/records";
import { readToken } from "@/lib/chat/visitor-token";
import type { ConfigSnapshot } from "@/lib/config/types";
import { getRuntime, type Runtime } from "../runtime/runtime";
import { clientAddress } from "./client-address";
import { Refusal, responseToError } from "./error-response";
import { explainOrigin, isAllowedOrigin } from "./origins";

export interface RouteContext {
  runtime: Runtime;
  snapshot: ConfigSnapshot;
  request: Request;
  params: Record<string, string | undefined>;
  clientAddress: string;
  arrivedAt: number;
}

export type RouteHandler = (request: Request, context?: { params: Promise<unknown> }) => Promise<Response>;

interface RouteOptions {
  /** False leaves the route out of the client address's requests for the minute. */
  counted?: boolean;
  /** Lets a page on an unlisted origin read its 403, so that it can tell its developer what to set. */
  explainsRefusal?: boolean;
}

/** A route that any listed site may call: origin, CORS, the address's limit, and errors as JSON. */
export function publicRoute(
  handle: (context: RouteContext) => Response | Promise<Response>,
  { counted = true, explainsRefusal = false }: RouteOptions = {},
): RouteHandler {
  return async (request, context) => {
    const runtime = getRuntime();
    const arrivedAt = runtime.now();
    const origin = request.headers.get("origin");
    let readable = explainsRefusal;
    let response: Response;
    try {
      const snapshot = runtime.config.current();
      const { config } = snapshot;
      if (!isAllowedOrigin(request.headers, config)) {
        throw new Refusal("origin_not_allowed", { message: explainOrigin(origin ?? "") });
      }
      readable = true;
      const address = clientAddress(runtime, request.headers, config.trustProxy);
      const wait = counted
        ? await runtime.chat.limits.requests.take(address, config.limits.requestsPerMinute)
        : 0;
      if (wait > 0) throw new Refusal("rate_limited", { retryAfterSeconds: wait });
      const params = ((await context?.params) ?? {}) as RouteContext["params"];
      response = await handle({ runtime, snapshot, request, params, clientAddress: address, arrivedAt });
    } catch (err) {
      response = responseToError(err);
      if (response.status >= 500) {
        runtime.log.error(
          { err, method: request.method, path: new URL(request.url).pathname },
          "request failed",
        );
      }
    }
    const { headers } = response;
    if (!headers.has("cache-control")) headers.set("cache-control", "no-store");
    headers.append("vary", "Origin");
    if (origin !== null && readable) {
      headers.set("access-control-allow-origin", origin);
      headers.append("access-control-expose-headers", "Retry-After");
    }
    return response;
  };
}

export const noContent = (headers?: HeadersInit): Response => new Response(null, { status: 204, headers });

/** Every public route's `OPTIONS`. Two hours is the longest that Chromium keeps the answer. */
export const preflight: RouteHandler = publicRoute(
  ({ request }) =>
    noContent({
      "access-control-allow-methods": "GET, POST, PATCH, DELETE",
      // Hosts' monitoring scripts add headers of their own to every fetch, and no route reads a cookie.
      "access-control-allow-headers":
        request.headers.get("access-control-request-headers") ?? "Authorization, Content-Type",
      "access-control-max-age": "7200",
    }),
  { counted: false },
);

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
