import { savePurchase } from "@/db/chat/purchases";
import { readJson } from "@/lib/server/http/read-input";
import { noContent, preflight, visitorRoute } from "@/lib/server/http/route";
import { purchaseRequestSchema } from "@/lib/server/http/schemas";

/** The answer is the same whether or not the order exists. */
export const POST = visitorRoute(async ({ runtime, request, visitor, arrivedAt }) => {
  const { orderNo } = await readJson(request, purchaseRequestSchema);
  await savePurchase(runtime.db, { visitorId: visitor.id, orderNo, at: arrivedAt });
  return noContent();
});

export const OPTIONS = preflight;
