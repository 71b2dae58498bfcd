import type { ConfigSnapshot } from "@/lib/config/types";
import { describeProbe } from "@/lib/owner/doctor/format-report";
import { probeModel } from "@/lib/owner/doctor/probe-model";
import { type ActionResult, failed, succeeded } from "../forms";
import type { ModelDraft } from "./model-draft";

const PASTED = "DAOGOU_PASTED_KEY";

/** Asks the model as the form describes it. Nothing is saved. */
export async function testDraft(
  { entry, pastedKey }: ModelDraft,
  stored: ConfigSnapshot["env"],
): Promise<ActionResult> {
  const apiKeyEnv = pastedKey ? PASTED : entry.apiKeyEnv;
  const env: ConfigSnapshot["env"] = { ...stored, [PASTED]: pastedKey };
  const probe = await probeModel({ ...entry, apiKeyEnv }, env);
  const said = describeProbe(probe);
  if (probe.failure) return failed(`测试${said}。${probe.failure.remedy}`);
  return succeeded(
    probe.toolCall === "ok" ? `测试通过：${said}。` : `能回答，但不会自己查资料，建议换一个模型：${said}。`,
  );
}
