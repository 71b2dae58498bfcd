import { checkApiKey } from "@/db/chat/api-keys";
import { Refusal } from "./error-response";
import { publicRoute, type RouteContext, type RouteHandler } from "./route";

/** Whether the request carries an API key. One that is wrong or revoked is refused, not taken for none. */
export async function hasApiKey({ runtime, request, arrivedAt }: RouteContext): Promise<boolean> {
  const header = request.headers.get("authorization");
  if (header === null) return false;
  if (await checkApiKey(runtime.db, header.replace(/^Bearer +/i, ""), arrivedAt)) return true;
  throw new Refusal("invalid_key");
}

/** A route for the shop's own systems. */
export function keyRoute(handle: (context: RouteContext) => Promise<Response>): RouteHandler {
  return publicRoute(async (context) => {
    if (!(await hasApiKey(context))) throw new Refusal("invalid_key");
    return handle(context);
  });
}
