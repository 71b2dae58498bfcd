import type { AlertConfig } from "@/lib/chat/alerts/receivers";
import { editHome } from "@/lib/config/edit-home";
import type { OwnerServices } from "@/lib/owner/services";
import { dropSecrets, newVariable } from "./secrets";

// An alert is added or removed whole, never edited, so its secret cannot follow a changed address.

export const ALERT_LABELS: Record<AlertConfig["type"], string> = {
  wecom: "企业微信群机器人",
  dingtalk: "钉钉群机器人",
  feishu: "飞书群机器人",
  webhook: "自己的系统（Webhook）",
};

export function addAlert(
  services: OwnerServices,
  { type, url, secret }: { type: AlertConfig["type"]; url: string; secret: string },
): string | undefined {
  const { config, env } = services.config.current();
  if (config.alerts.some(({ urlEnv }) => env[urlEnv] === url))
    return "这个地址已经添加过了。要换密钥，请先删除原来那一条。";
  const alert: AlertConfig = {
    type,
    urlEnv: newVariable("ALERT_URL"),
    ...(secret && { secretEnv: newVariable("ALERT_SECRET") }),
  };
  const { length } = config.alerts;
  return editHome(services, {
    config: [length > 0 ? { path: ["alerts", length], value: alert } : { path: ["alerts"], value: [alert] }],
    env: { [alert.urlEnv]: url, ...(alert.secretEnv && { [alert.secretEnv]: secret }) },
  });
}

/** `alert` is an entry of the current configuration. */
export function removeAlert(services: OwnerServices, alert: AlertConfig): string | undefined {
  const { config } = services.config.current();
  return editHome(services, {
    config: [{ path: ["alerts", config.alerts.indexOf(alert)], value: undefined }],
    env: dropSecrets(config, [alert.urlEnv, alert.secretEnv]),
  });
}
