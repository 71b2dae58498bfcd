import type { ReactNode } from "react";
import { Card, EmptyState, PageHeader } from "@/app/admin/_ui/page-parts";
import { listAuditEntries } from "@/db/console/audit-log";
import { formatTime } from "@/lib/config/time-zone";
import { conversationPath } from "@/lib/owner/console/links";
import { loadPage, type PageProps } from "@/lib/owner/console/paging";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";
import { TextLink } from "../../_ui/button";
import { Paging } from "../../_ui/paging";

export const metadata = { title: "操作记录" };

export default async function AuditPage({ searchParams }: PageProps): Promise<ReactNode> {
  await requireAccount("owner");
  const { db, settings } = shopOf(getRuntime());
  const params = await searchParams;
  const entries = await loadPage(params, (window) => listAuditEntries(db, window), 50);
  return (
    <>
      <PageHeader title="操作记录" description="谁在什么时候做了什么，包括每一次查看顾客的个人信息。" />
      <Card flush>
        {entries.rows.length === 0 && <EmptyState title="这一页没有记录" />}
        <ul className="divide-y divide-stone-100">
          {entries.rows.map(({ id, at, actor, action, detail, conversationId }) => (
            <li key={id} className="flex flex-col gap-x-4 gap-y-1 px-4 py-2.5 lg:flex-row">
              <p className="shrink-0 text-stone-500 tabular-nums lg:w-80">
                {formatTime(at, settings.timeZone)}
                <span className="ml-4">{actor}</span>
              </p>
              <p className="space-x-2">
                <span className="font-medium">{action}</span>
                <span className="text-stone-600">{detail}</span>
                {conversationId && <TextLink href={conversationPath(conversationId)}>查看对话</TextLink>}
              </p>
            </li>
          ))}
        </ul>
      </Card>
      <Paging path="/admin/audit" params={params} of={entries} />
    </>
  );
}
