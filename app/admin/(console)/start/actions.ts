"use server";
import type { ActionResult } from "@/lib/owner/console/forms";
import { answerQuestions } from "@/lib/owner/console/settings/first-policies";
import { audit, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";

export async function submitAnswers(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  const result = await answerQuestions(getRuntime(), form);
  if (result.ok) await audit(account, "填写店铺政策问答");
  return result;
}
