import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { Card } from "@/app/admin/_ui/page-parts";
import { listApiKeys } from "@/db/chat/api-keys";
import { formatTime } from "@/lib/config/time-zone";
import { describeSecret } from "@/lib/owner/console/settings/secrets";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { ItemRow } from "../_parts/item-row";
import { SecretField } from "../_parts/secret-field";
import { SettingsHeader } from "../_parts/settings-header";
import { revokeKey, saveIdentitySecret } from "./actions";
import { NewKeyForm } from "./new-key-form";

export const metadata = { title: "系统对接" };

export default async function KeysPage(): Promise<ReactNode> {
  await requireAccount("owner");
  const runtime = getRuntime();
  const { timeZone } = runtime.config.current().config.shop;
  return (
    <>
      <SettingsHeader current="对接" />
      <Card
        title="API 密钥"
        description="让 ERP 或网店后台自动同步商品和订单。拿到密钥就能读写店铺数据，只交给信得过的技术人员。"
        flush
      >
        <NewKeyForm />
        <ul className="border-stone-100 not-empty:border-t">
          {(await listApiKeys(runtime.db)).map(({ id, name, createdAt, lastUsedAt }) => (
            <ItemRow
              key={id}
              title={name}
              actions={
                <ActionForm
                  action={revokeKey}
                  values={{ id }}
                  confirm={`作废后，“${name}”马上就不能用了。确定吗？`}
                >
                  <Button variant="danger">作废</Button>
                </ActionForm>
              }
            >
              {id}… · 创建于 {formatTime(createdAt, timeZone)} ·{" "}
              {lastUsedAt ? `最近使用 ${formatTime(lastUsedAt, timeZone)}` : "还没用过"}
            </ItemRow>
          ))}
        </ul>
      </Card>
      <Card
        title="识别已登录的顾客"
        description="您的网站用同一个密钥签名后，已登录的顾客查订单就不用再报手机尾号。需要网站的技术人员配合。"
      >
        <ActionForm action={saveIdentitySecret} clearOnSuccess>
          <SecretField
            label="登录签名密钥"
            name="secret"
            hint={`${describeSecret(runtime, "DAOGOU_IDENTITY_SECRET")}。至少 32 位，保存后不会再显示。`}
            required
          />
          <Button variant="primary">保存</Button>
        </ActionForm>
      </Card>
    </>
  );
}
