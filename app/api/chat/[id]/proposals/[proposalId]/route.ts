import { confirmProposal, followUpRequest } from "@/lib/chat/requests";
import { Refusal } from "@/lib/server/http/error-response";
import { readJson } from "@/lib/server/http/read-input";
import type { RouteHandler, VisitorContext } from "@/lib/server/http/route";
import { conversationRoute, preflight } from "@/lib/server/http/route";
import { parcelRequestSchema, proposalRequestSchema } from "@/lib/server/http/schemas";
import type { Outcome } from "@/lib/shop/requests/file-request";
import type { Shopper } from "@/lib/shop/shop";

const CODES = { invalid: "invalid_values", ineligible: "not_eligible", missing: "not_found" } as const;

function proposalRoute(
  act: (context: VisitorContext, shopper: Shopper, id: string) => Promise<Outcome>,
): RouteHandler {
  return conversationRoute(async (context) => {
    const { params, visitor, conversationId, clientAddress } = context;
    const shopper = { visitorId: visitor.id, customerId: visitor.customerId, conversationId, clientAddress };
    const result = await act(context, shopper, params.proposalId ?? "");
    if (result.status !== "filed") throw new Refusal(CODES[result.status], result);
    return Response.json({ proposal: result.proposal });
  });
}

export const POST = proposalRoute(async ({ runtime, request }, shopper, id) => {
  const { values, ...more } = await readJson(request, proposalRequestSchema);
  return confirmProposal(runtime, shopper, id, values, more);
});

export const PATCH = proposalRoute(async ({ runtime, request }, shopper, id) =>
  followUpRequest(runtime, shopper, id, await readJson(request, parcelRequestSchema)),
);

export const DELETE = proposalRoute(({ runtime }, shopper, id) => followUpRequest(runtime, shopper, id));

export const OPTIONS = preflight;
