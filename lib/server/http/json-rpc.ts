import type { ErrorBody } from "@/lib/protocol/messages";
import type { RouteHandler } from "./route";

const RPC_CODES: Record<string, number> = {
  invalid_json: -32700,
  invalid_request: -32600,
  internal_error: -32603,
};
/** JSON-RPC's code for an error of the server's own. */
const REFUSED = -32000;

/** Gives a route's refusals as JSON-RPC errors, with their status and headers, and our own code under `data`. */
export function withRpcErrors(route: RouteHandler): RouteHandler {
  return async (request, context) => {
    const response = await route(request, context);
    if (response.ok) return response;
    const body: ErrorBody = await response.clone().json();
    if ("jsonrpc" in body) return response;
    const { code, message } = body.error;
    const error = { code: RPC_CODES[code] ?? REFUSED, message, data: { code } };
    return Response.json({ jsonrpc: "2.0", id: null, error }, response);
  };
}
