"use server";
import { z } from "zod";
import type { AlertConfig } from "@/lib/chat/alerts/receivers";
import { sendTestAlert } from "@/lib/chat/alerts/send-alert";
import { type ActionResult, failed, succeeded, withFields } from "@/lib/owner/console/forms";
import { ALERT_LABELS, addAlert, removeAlert } from "@/lib/owner/console/settings/edit-alerts";
import { withoutSecrets } from "@/lib/owner/console/settings/secrets";
import { withScheme } from "@/lib/owner/console/with-scheme";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { settle } from "../_parts/settle";

const alertSchema = z.object({
  type: z.enum(Object.keys(ALERT_LABELS) as AlertConfig["type"][]),
  url: z
    .string()
    .transform(withScheme)
    .pipe(z.url({ protocol: /^https?$/, error: "地址应以 https:// 或 http:// 开头，请完整复制。" })),
  secret: z.string().trim(),
});

export async function submitAlert(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, alertSchema, (alert) =>
    settle(account, addAlert(getRuntime(), alert), "添加通知", ALERT_LABELS[alert.type]),
  );
}

async function withAlert(
  form: FormData,
  work: (alert: AlertConfig) => Promise<ActionResult>,
): Promise<ActionResult> {
  const alert = getRuntime()
    .config.current()
    .config.alerts.find(({ type, urlEnv }) => type === form.get("kind") && urlEnv === form.get("urlEnv"));
  return alert ? work(alert) : failed("这条通知已经被删除了，请刷新页面。");
}

export async function deleteAlert(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withAlert(form, (alert) =>
    settle(account, removeAlert(getRuntime(), alert), "删除通知", ALERT_LABELS[alert.type]),
  );
}

export async function testAlert(form: FormData): Promise<ActionResult> {
  await requireAccount("owner");
  return withAlert(form, async (alert) => {
    const { env } = getRuntime().config.current();
    const delivery = await sendTestAlert(getRuntime(), alert);
    if (delivery.ok) return succeeded("测试消息已送达，请去看看。");
    const url = env[alert.urlEnv] ?? "";
    // A robot's token is one long part of its address.
    const secrets = [url, env[alert.secretEnv ?? ""], ...(url.match(/[\w-]{16,}/g) ?? [])];
    return failed(`没有送达：${delivery.reason}。${withoutSecrets(delivery.detail ?? "", secrets)}`);
  });
}
