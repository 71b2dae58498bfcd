import type { ReactNode } from "react";
import { SelectField } from "@/app/admin/_ui/fields";
import type { SourceConfig } from "@/lib/config/source-schema";
import { INTERVALS } from "@/lib/owner/console/sources";
import { SecretField } from "../settings/_parts/secret-field";

const SECRETS: Record<SourceConfig["type"], [name: string, label: string, hint?: string][]> = {
  file: [["headerEnv", "请求头（选填）", "网址需要密钥时才填，写成 Authorization: Bearer 密钥"]],
  woocommerce: [
    ["keyEnv", "Consumer key", "ck_ 开头"],
    ["secretEnv", "Consumer secret", "cs_ 开头"],
  ],
  shopify: [
    ["keyEnv", "Client ID"],
    ["secretEnv", "Client secret"],
    ["tokenEnv", "访问令牌（选填）", "已经有 shpat_ 开头的旧式令牌，只填这一项就行"],
    ["webhookSecretEnv", "Webhook 签名密钥（选填）", "在 Shopify 的 Webhook 页面底部，可以以后再填"],
  ],
};

/** What can be set both when a source is added and afterwards. */
export function SourceFields({
  type,
  everyMinutes = 15,
}: {
  type: SourceConfig["type"];
  everyMinutes?: number;
}): ReactNode {
  return (
    <>
      {SECRETS[type].map(([name, label, hint]) => (
        <SecretField key={name} {...{ name, label, hint }} />
      ))}
      <SelectField key={everyMinutes} label="多久同步一次" name="everyMinutes" defaultValue={everyMinutes}>
        {Object.entries({ [everyMinutes]: `每 ${everyMinutes} 分钟`, ...INTERVALS }).map(
          ([minutes, label]) => (
            <option key={minutes} value={minutes}>
              {label}
            </option>
          ),
        )}
      </SelectField>
    </>
  );
}
