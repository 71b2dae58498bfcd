import { checkApiKey } from "@/db/chat/api-keys";
import { Refusal } from "./error-response";
import type { RouteContext } from "./route";

/** Whether the request carries an API key. One that is wrong or revoked is refused, not taken for none. */
export async function hasApiKey({ runtime, request, arrivedAt }: RouteContext): Promise<boolean> {
  const header = request.headers.get("authorization");
  if (header === null) return false;
  if (await checkApiKey(runtime.db, header.replace(/^Bearer +/i, ""), arrivedAt)) return true;
  throw new Refusal("invalid_key");
}
