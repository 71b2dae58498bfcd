import type { ReactNode } from "react";
import { Card, PageHeader } from "@/app/admin/_ui/page-parts";
import { requireAccount } from "@/lib/server/console-access";
import { NewPasswordField } from "../../_ui/account-fields";
import { ActionForm } from "../../_ui/action-form";
import { Button } from "../../_ui/button";
import { TextField } from "../../_ui/fields";
import { changePassword } from "./actions";

export const metadata = { title: "修改密码" };

export default async function PasswordPage(): Promise<ReactNode> {
  await requireAccount("staff");
  return (
    <div className="max-w-md space-y-4">
      <PageHeader title="修改密码" description="修改后，所有设备都需要用新密码重新登录。" />
      <Card>
        <ActionForm action={changePassword}>
          <TextField
            label="现在的密码"
            name="current"
            type="password"
            autoComplete="current-password"
            required
          />
          <NewPasswordField label="新密码" />
          <Button variant="primary">修改密码</Button>
        </ActionForm>
      </Card>
    </div>
  );
}
