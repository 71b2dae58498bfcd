import type { ReactNode } from "react";
import { Badge, Card, Disclosure, PageHeader } from "@/app/admin/_ui/page-parts";
import { listAccounts } from "@/db/console/accounts";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { NewAccountFields, NewPasswordField } from "../../_ui/account-fields";
import { ActionForm } from "../../_ui/action-form";
import { Button } from "../../_ui/button";
import { addStaff, removeStaff, resetStaffPassword } from "./actions";

export const metadata = { title: "账号" };

export default async function AccountsPage(): Promise<ReactNode> {
  await requireAccount("owner");
  const accounts = await listAccounts(getRuntime().db);
  return (
    <>
      <PageHeader
        title="账号"
        description="客服可以查看对话、接待顾客、处理申请和改进回答，看不到设置和密钥。"
      />
      <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
        <Card title="现有账号" flush>
          <ul className="divide-y divide-stone-100">
            {accounts.map(({ id, name, username, role }) => (
              <li key={id} className="flex items-start justify-between gap-3 p-4">
                <div className="min-w-0 flex-1">
                  <p className="font-medium">
                    {name} {role === "owner" ? <Badge tone="accent">店主</Badge> : <Badge>客服</Badge>}
                  </p>
                  <p className="mt-1 text-stone-500">登录名：{username}</p>
                  {role === "staff" && (
                    <Disclosure summary="重置密码">
                      <ActionForm action={resetStaffPassword} values={{ id }} clearOnSuccess>
                        <NewPasswordField label="新密码" />
                        <Button>保存</Button>
                      </ActionForm>
                    </Disclosure>
                  )}
                </div>
                {role === "staff" && (
                  <ActionForm
                    action={removeStaff}
                    values={{ id }}
                    confirm={`删除 ${name} 的账号？对方会立即退出登录。`}
                  >
                    <Button variant="danger">删除</Button>
                  </ActionForm>
                )}
              </li>
            ))}
          </ul>
        </Card>
        <Card title="添加客服">
          <ActionForm action={addStaff} clearOnSuccess>
            <NewAccountFields />
            <Button variant="primary">添加</Button>
          </ActionForm>
        </Card>
      </div>
    </>
  );
}
