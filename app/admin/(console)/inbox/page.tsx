import { Headset } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge, Card, EmptyState, PageHeader } from "@/app/admin/_ui/page-parts";
import { listOpenHandoffs } from "@/db/console/inbox";
import { inboxPath } from "@/lib/owner/console/links";
import { maskText } from "@/lib/owner/console/masking";
import { readPulse } from "@/lib/owner/console/pulse";
import { formatAgo } from "@/lib/owner/console/wording";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { RefreshWithPulse } from "../_shell/pulse";

export const metadata = { title: "人工接待" };

export default async function InboxPage(): Promise<ReactNode> {
  await requireAccount("staff", "/admin/inbox");
  const { db, now } = getRuntime();
  const { version } = await readPulse(db);
  const handoffs = await listOpenHandoffs(db);
  return (
    <>
      <RefreshWithPulse version={version} />
      <PageHeader
        title="人工接待"
        description="自动更新，等得最久的排在最前。顾客已经离开也可以回复，对方回来时会看到。"
      />
      <Card flush>
        {handoffs.length === 0 && (
          <EmptyState icon={Headset} title="现在没有顾客在等">
            顾客要求转人工时，会马上出现在这里。
          </EmptyState>
        )}
        <ul className="divide-y divide-stone-100">
          {handoffs.map(({ id, conversationId, state, staffName, reason, said, needsReply, createdAt }) => (
            <li key={id}>
              <Link
                href={inboxPath(conversationId)}
                prefetch={false}
                className="block space-y-1.5 px-4 py-3 hover:bg-stone-50"
              >
                <p className="flex flex-wrap items-center gap-1.5 text-xs text-stone-500">
                  {state === "waiting" ? (
                    <Badge tone="accent">等待接待</Badge>
                  ) : (
                    <Badge>{staffName} 接待中</Badge>
                  )}
                  {state === "active" && needsReply && <Badge tone="accent">待回复</Badge>}
                  {formatAgo(now() - createdAt)}转人工
                </p>
                <p className="truncate font-medium">{maskText(said ?? "")}</p>
                {reason !== said && <p className="truncate text-stone-600">原因：{maskText(reason)}</p>}
              </Link>
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}
