import { verifyIdentity } from "@/lib/chat/identity";
import { issueToken } from "@/lib/chat/visitor-token";
import { Refusal } from "@/lib/server/http/error-response";
import { readJson } from "@/lib/server/http/read-input";
import { preflight, publicRoute } from "@/lib/server/http/route";
import { visitorRequestSchema } from "@/lib/server/http/schemas";

export const POST = publicRoute(async ({ runtime, snapshot, request }) => {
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

export const OPTIONS = preflight;
