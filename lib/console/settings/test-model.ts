import type { ConfigSnapshot } from "@/lib/config/types";
import { describeProbe } from "@/lib/doctor/format-report";
import { probeModel } from "@/lib/doctor/probe-model";
import { failed, succeeded } from "../forms";
import type { ActionResult } from "../types";
import type { ModelDraft } from "./model-draft";

const PASTED = "DAOGOU_PASTED_KEY";

/** The doctor's remedies name keys of config.yaml; these name the form's fields. */
const REMEDIES: Record<string, string> = {
  missing_key: "请粘贴密钥。",
  auth: "请到服务商的网站重新复制密钥，并确认它有权使用这个模型。",
  unreachable: "请核对接口地址，并确认那个服务已经启动。",
  not_found: "请核对模型名称的拼写，以及接口地址是否完整。",
  bad_request: "请核对服务商和模型名称。",
  unsupported: "请核对服务商和模型名称。",
};

/** Asks the model as the form describes it. Nothing is saved. */
export async function testDraft(
  { entry, pastedKey }: ModelDraft,
  stored: ConfigSnapshot["env"],
): Promise<ActionResult> {
  const apiKeyEnv = pastedKey ? PASTED : entry.apiKeyEnv;
  const env: ConfigSnapshot["env"] = { ...stored, [PASTED]: pastedKey };
  const probe = await probeModel({ ...entry, apiKeyEnv }, env);
  const said = describeProbe(probe);
  if (probe.failure) return failed(`测试${said}。${REMEDIES[probe.failure.reason] ?? probe.failure.remedy}`);
  return succeeded(
    probe.toolCall === "ok" ? `测试通过：${said}。` : `能回答，但不会自己查资料，建议换一个模型：${said}。`,
  );
}
