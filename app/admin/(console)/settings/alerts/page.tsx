import { BellOff } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { SelectField, TextField } from "@/app/admin/_ui/fields";
import { Card, EmptyState } from "@/app/admin/_ui/page-parts";
import { ALERT_LABELS } from "@/lib/owner/console/settings/edit-alerts";
import { describeSecret } from "@/lib/owner/console/settings/secrets";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { ItemRow } from "../_parts/item-row";
import { SecretField } from "../_parts/secret-field";
import { SettingsHeader } from "../_parts/settings-header";
import { deleteAlert, submitAlert, testAlert } from "./actions";

export const metadata = { title: "通知" };

export default async function AlertsPage(): Promise<ReactNode> {
  await requireAccount("owner");
  const runtime = getRuntime();
  const { alerts } = runtime.config.current().config;
  return (
    <>
      <SettingsHeader current="通知" />
      <Card title="通知发到哪里" description="有顾客要找人工，或提交了售后申请时，会发一条消息。" flush>
        {alerts.length === 0 && (
          <EmptyState icon={BellOff} title="还没有设置通知">
            添加一个群机器人，不开后台也不会漏掉顾客。
          </EmptyState>
        )}
        <ul>
          {alerts.map(({ type, urlEnv, secretEnv }) => (
            <ItemRow
              key={type + urlEnv}
              title={ALERT_LABELS[type]}
              actions={
                <ActionForm
                  action={deleteAlert}
                  values={{ kind: type, urlEnv }}
                  confirm="确定删除这条通知吗？"
                >
                  <Button variant="danger">删除</Button>
                </ActionForm>
              }
            >
              <p className="mb-2">
                地址{describeSecret(runtime, urlEnv)}，
                {secretEnv ? `签名密钥${describeSecret(runtime, secretEnv)}` : "不签名"}
              </p>
              <ActionForm action={testAlert} values={{ kind: type, urlEnv }}>
                <Button>发一条测试消息</Button>
              </ActionForm>
            </ItemRow>
          ))}
        </ul>
      </Card>
      <Card
        title="添加通知"
        description="在群设置里添加“自定义机器人”，把它给出的 Webhook 地址粘贴到这里。地址和密钥保存后不会再显示。"
      >
        <ActionForm action={submitAlert} clearOnSuccess className="space-y-4">
          <div className="grid gap-4 sm:grid-cols-2">
            <SelectField label="发到" name="type">
              {Object.entries(ALERT_LABELS).map(([type, label]) => (
                <option key={type} value={type}>
                  {label}
                </option>
              ))}
            </SelectField>
            <TextField
              label="Webhook 地址"
              name="url"
              inputMode="url"
              autoComplete="off"
              placeholder="https://"
              required
            />
            <SecretField
              label="签名密钥"
              name="secret"
              hint="钉钉的“加签”或飞书的“签名校验”给出的密钥。企业微信不用填。"
            />
          </div>
          <Button variant="primary">添加</Button>
        </ActionForm>
      </Card>
    </>
  );
}
