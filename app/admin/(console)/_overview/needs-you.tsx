import { ChevronRight, CircleCheck } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Card } from "@/app/admin/_ui/page-parts";
import { countRequests } from "@/db/chat/requests";
import type { Database } from "@/db/connection/database";
import { countGapGroups } from "@/db/console/gap-groups";
import { QUEUE_PATH } from "@/lib/owner/console/links";
import { readPulse } from "@/lib/owner/console/pulse";
import { formatCount } from "@/lib/owner/console/wording";
import { RefreshWithPulse } from "../_shell/pulse";

/** The morning's work, most urgent first. */
export async function NeedsYou({ db }: { db: Database }): Promise<ReactNode> {
  const pulse = await readPulse(db);
  const work: [number, string, string][] = [
    [pulse.inbox, "位顾客在等人工回复", "/admin/inbox"],
    [pulse.requests, "条售后申请等您答复", "/admin/requests"],
    [await countRequests(db, ["approved"]), "条已同意的申请还没办完", "/admin/requests?view=approved"],
    [await countGapGroups(db, "unknown_fit"), "个适配问题等您确认", "/admin/fixes"],
    [pulse.queue, "段对话需要看一看", QUEUE_PATH],
    [await countGapGroups(db, "no_result"), "种商品顾客没搜到", "/admin/fixes?view=no_result"],
  ];
  const waiting = work.filter(([count]) => count > 0);
  return (
    <Card title="需要您处理" flush>
      <RefreshWithPulse version={pulse.version} />
      {waiting.length === 0 && (
        <p className="flex items-center gap-2 p-4 text-stone-600">
          <CircleCheck aria-hidden className="size-5 text-emerald-600" />
          现在没有需要处理的事。
        </p>
      )}
      <ul className="-mr-px -mb-px grid lg:grid-cols-3">
        {waiting.map(([count, text, href]) => (
          <li key={href} className="border-r border-b border-stone-100">
            <Link
              href={href}
              prefetch={false}
              className="flex items-center gap-2 px-4 py-2.5 hover:bg-stone-50 lg:py-4"
            >
              <span className="text-lg font-semibold text-accent tabular-nums">{formatCount(count)}</span>{" "}
              {text}
              <ChevronRight aria-hidden className="ml-auto size-4 text-stone-400" />
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}
