import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/app/admin/_ui/page-parts";
import { requireAccount } from "@/lib/server/console-access";
import { TextLink } from "../../_ui/button";

export const metadata = { title: "没有权限" };

export default async function ForbiddenPage(): Promise<ReactNode> {
  await requireAccount("staff");
  return (
    <EmptyState icon={Lock} title="只有店主可以使用这项功能">
      如有需要，请联系店主。<TextLink href="/admin">回到概览</TextLink>
    </EmptyState>
  );
}
