import { z } from "zod";
import { signDemoIdentity } from "@/lib/chat/identity";
import { Refusal } from "@/lib/server/http/error-response";
import { readJson } from "@/lib/server/http/read-input";
import { publicRoute } from "@/lib/server/http/route";

const requestSchema = z.object({ customerId: z.string().min(1).max(200) });

/** The storefront's sample sign-in. A real shop's own server does this, after its own login. */
export const POST = publicRoute(async ({ runtime, request }) => {
  const { customerId } = await readJson(request, requestSchema);
  const identity = await signDemoIdentity(runtime, customerId);
  if (!identity) throw new Refusal("not_found", { message: "没有这位示例顾客。" });
  return Response.json({ identity });
});
