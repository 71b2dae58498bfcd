import { takeWebhook } from "@/lib/importing/sources/webhook";
import { Refusal } from "@/lib/server/http/error-response";
import { readBody } from "@/lib/server/http/read-input";
import { publicRoute } from "@/lib/server/http/route";

const MOST_BYTES = 5 * 1024 * 1024;

export const POST = publicRoute(async ({ runtime, request, params }) => {
  if (!(await takeWebhook(runtime, params.name ?? "", request.headers, await readBody(request, MOST_BYTES))))
    throw new Refusal("invalid_signature");
  return Response.json({ ok: true });
});
