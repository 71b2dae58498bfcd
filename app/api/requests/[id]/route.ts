import { findRequest, type OrderRequest } from "@/db/chat/requests";
import { appendAuditEntry } from "@/db/console/audit-log";
import { answerRequest } from "@/lib/chat/requests";
import { DECISION_LABELS } from "@/lib/owner/console/wording";
import { keyRoute } from "@/lib/server/http/api-key";
import { Refusal } from "@/lib/server/http/error-response";
import { readJson } from "@/lib/server/http/read-input";
import { requestBody } from "@/lib/server/http/request-body";
import type { RouteContext } from "@/lib/server/http/route";
import { decisionRequestSchema } from "@/lib/server/http/schemas";

const ACTOR = "店铺系统（API）";

async function findFiled({ runtime, params }: RouteContext): Promise<OrderRequest> {
  const request = await findRequest(runtime.db, params.id ?? "");
  if (!request || request.state === "proposed")
    throw new Refusal("not_found", { message: "没有找到这条申请。" });
  return request;
}

const answer = async (context: RouteContext): Promise<Response> =>
  Response.json({ request: await requestBody(context.runtime.db, await findFiled(context)) });

export const GET = keyRoute(answer);

/** The same decision twice is one decision, so a caller may safely try again. */
export const PATCH = keyRoute(async (context) => {
  const { runtime, request, arrivedAt } = context;
  const { decision, note } = await readJson(request, decisionRequestSchema);
  const { id, state } = await findFiled(context);
  if (state === decision) return answer(context);
  const outcome = await answerRequest(runtime, id, { decision, note, by: ACTOR, seen: state });
  if (outcome.status !== "decided") {
    if ((await findFiled(context)).state === decision) return answer(context);
    throw new Refusal("already_decided", state === "withdrawn" ? outcome : {});
  }
  await appendAuditEntry(runtime.db, {
    at: arrivedAt,
    actor: ACTOR,
    action: `售后申请：${DECISION_LABELS[decision]}`,
    detail: `${outcome.proposal.title}，订单 ${outcome.proposal.orderNo}`,
    conversationId: outcome.conversationId ?? undefined,
  });
  return answer(context);
});
