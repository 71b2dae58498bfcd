import { getRequestListener } from "@hono/node-server";
import type { PageHandler } from "./front-door";
import { postChat, postVisitor } from "./http/busiest-routes";

const LISTENERS = new Map(
  Object.entries({ "/api/visitors": postVisitor, "/api/chat": postChat }).map(([path, route]) => [
    path,
    getRequestListener((request) => route(request), {
      overrideGlobalObjects: false,
      autoCleanupIncoming: false,
    }),
  ]),
);

/** Answers the busiest routes without Next, whose routing and streams add a good part to the cost of a reply. */
export const aheadOfNext =
  (next: PageHandler): PageHandler =>
  (request, response) =>
    ((request.method === "POST" && LISTENERS.get(request.url ?? "")) || next)(request, response);
