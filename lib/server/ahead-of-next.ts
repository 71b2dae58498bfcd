import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import type { PageHandler } from "./front-door";
import { postChat, postVisitor } from "./http/busiest-routes";
import type { RouteHandler } from "./http/route";

const ROUTES = new Map([
  ["/api/visitors", postVisitor],
  ["/api/chat", postChat],
]);

async function answer(
  route: RouteHandler,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const init = { method: "POST", headers: request.headers, body: request, duplex: "half" };
  const { status, headers, body } = await route(
    new Request(`http://daogou${request.url}`, init as unknown as RequestInit),
  );
  response.writeHead(status, Object.fromEntries(headers));
  // It fails only when the client has left, and the turn goes on without it.
  await pipeline((body ?? []) as unknown as AsyncIterable<Uint8Array>, response).catch(() => {});
}

/** Answers the busiest routes without Next, whose routing and streams add a good part to the cost of a reply. */
export function aheadOfNext(next: PageHandler): PageHandler {
  return (request, response) => {
    const route = request.method === "POST" && ROUTES.get(request.url ?? "");
    return route ? answer(route, request, response) : next(request, response);
  };
}
