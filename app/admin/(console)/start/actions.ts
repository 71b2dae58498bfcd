"use server";
import { requireAccount } from "@/lib/console/access";
import { audit } from "@/lib/console/audit";
import { answerQuestions } from "@/lib/console/settings/first-policies";
import type { ActionResult } from "@/lib/console/types";
import { getRuntime } from "@/lib/runtime/runtime";

export async function submitAnswers(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  const result = await answerQuestions(getRuntime(), form);
  if (result.ok) await audit(account, "填写店铺政策问答");
  return result;
}
