import type { ReactNode } from "react";
import { Card, PageHeader } from "@/app/admin/_ui/page-parts";
import { isSetupToken } from "@/lib/owner/console/owner-setup";
import type { PageProps } from "@/lib/owner/console/paging";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { NewAccountFields } from "../../_ui/account-fields";
import { ActionForm } from "../../_ui/action-form";
import { Button, ButtonLink } from "../../_ui/button";
import { createOwner } from "../actions";

export const metadata = { title: "创建店主账号" };

export default async function SetupPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { token } = await searchParams;
  if (!(await isSetupToken(getRuntime(), token))) {
    return (
      <>
        <PageHeader
          title="链接已失效"
          description="它只能使用一次。如果还没创建过店主账号，请从启动窗口完整复制链接。"
        />
        <ButtonLink href="/admin/login">去登录</ButtonLink>
      </>
    );
  }
  return (
    <>
      <PageHeader title="创建店主账号" description="这个链接只能使用一次。之后可以在后台为客服添加账号。" />
      <Card>
        <ActionForm action={createOwner} values={{ token: String(token) }}>
          <NewAccountFields defaultName="店长" />
          <Button variant="primary" className="w-full">
            创建并进入后台
          </Button>
        </ActionForm>
      </Card>
    </>
  );
}
