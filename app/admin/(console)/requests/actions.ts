"use server";
import { z } from "zod";
import { answerRequest } from "@/lib/chat/requests";
import { type ActionResult, failed, succeeded, withFields } from "@/lib/owner/console/forms";
import { DECISION_LABELS } from "@/lib/owner/console/wording";
import { audit, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";

const decisionSchema = z
  .object({
    id: z.string(),
    seen: z.enum(["filed", "approved"]),
    decision: z.enum(["approved", "refused", "done"]),
    note: z.string().trim().max(500, "留言最多 500 个字"),
  })
  .refine(({ decision, note }) => decision !== "refused" || note, "请在留言里告诉顾客拒绝的原因。");

const OUTCOMES = {
  approved: "已同意。订单不会自动改变：请到店铺后台办理，再回来标为已办完。",
  refused: "已拒绝。",
  done: "已标为办完。",
};

export async function decide(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  return withFields(form, decisionSchema, async ({ id, ...answer }) => {
    const { decision } = answer;
    const outcome = await answerRequest(getRuntime(), id, { ...answer, by: account.name });
    if (outcome.status !== "decided") return failed(outcome.message);
    const { title, orderNo } = outcome.proposal;
    await audit(
      account,
      `售后申请：${DECISION_LABELS[decision]}`,
      `${title}，订单 ${orderNo}`,
      outcome.conversationId ?? undefined,
    );
    return succeeded(OUTCOMES[decision]);
  });
}
