import type { ReactNode } from "react";
import { Card, Notice, PageHeader } from "@/app/admin/_ui/page-parts";
import { ownerSetupPath } from "@/lib/owner/console/owner-setup";
import type { PageProps } from "@/lib/owner/console/paging";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { ActionForm } from "../../_ui/action-form";
import { Button } from "../../_ui/button";
import { TextField } from "../../_ui/fields";
import { signIn } from "../actions";

export const metadata = { title: "登录" };

export default async function LoginPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { next, changed } = await searchParams;
  return (
    <>
      <PageHeader title="登录" />
      {changed && <Notice tone="good">密码已修改，请用新密码登录。</Notice>}
      {(await ownerSetupPath(getRuntime())) && (
        <Notice tone="warning">
          还没有店主账号。请回到启动 Daogou 的窗口，打开那里显示的一次性链接来创建。
        </Notice>
      )}
      <Card>
        <ActionForm action={signIn} values={{ next: next?.toString() }}>
          <TextField label="登录名" name="username" autoComplete="username" autoCapitalize="none" required />
          <TextField label="密码" name="password" type="password" autoComplete="current-password" required />
          <Button variant="primary" className="w-full">
            登录
          </Button>
        </ActionForm>
      </Card>
      <p className="text-xs leading-5 text-stone-500">
        忘记密码？客服请找店主重置；店主请在服务器上运行 <code>daogou reset-password</code>。
      </p>
    </>
  );
}
