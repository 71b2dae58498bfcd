import { confirmProposal } from "@/lib/chat/requests";
import { Refusal } from "@/lib/server/http/error-response";
import { readJson } from "@/lib/server/http/read-input";
import { conversationRoute, preflight } from "@/lib/server/http/route";
import { proposalRequestSchema } from "@/lib/server/http/schemas";

const CODES = { invalid: "invalid_values", ineligible: "not_eligible", missing: "not_found" } as const;

export const POST = conversationRoute(
  async ({ runtime, request, params, visitor, conversationId, clientAddress }) => {
    const { values } = await readJson(request, proposalRequestSchema);
    const shopper = { visitorId: visitor.id, customerId: visitor.customerId, conversationId, clientAddress };
    const result = await confirmProposal(runtime, shopper, params.proposalId ?? "", values);
    if (result.status !== "filed") throw new Refusal(CODES[result.status], result);
    return Response.json({ proposal: result.proposal });
  },
);

export const OPTIONS = preflight;
