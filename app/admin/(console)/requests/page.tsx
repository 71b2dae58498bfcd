import { ClipboardCheck } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/app/admin/_ui/button";
import { Card, EmptyState, PageHeader } from "@/app/admin/_ui/page-parts";
import { countRequests, listRequests } from "@/db/chat/requests";
import { loadPage, type PageProps } from "@/lib/owner/console/paging";
import { readPulse } from "@/lib/owner/console/pulse";
import type { RequestState } from "@/lib/protocol/parts";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";
import { Paging } from "../../_ui/paging";
import { Tabs } from "../../_ui/tabs";
import { RefreshWithPulse } from "../_shell/pulse";
import { RequestCard } from "./request-card";

export const metadata = { title: "售后申请" };

type View = { name: string; label: string; states: RequestState[]; empty: string };

const VIEWS: [View, ...View[]] = [
  {
    name: "filed",
    label: "待答复",
    states: ["filed"],
    empty: "顾客提交的退换货、改地址、开发票等申请会出现在这里。",
  },
  {
    name: "approved",
    label: "待办理",
    states: ["approved"],
    empty: "已经同意、还没办完的申请会出现在这里。",
  },
  {
    name: "closed",
    label: "已结束",
    states: ["done", "refused", "withdrawn"],
    empty: "办完、拒绝或顾客撤回的申请会留在这里。",
  },
];

export default async function RequestsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const account = await requireAccount("staff", "/admin/requests");
  const shop = shopOf(getRuntime());
  const params = await searchParams;
  const view = VIEWS.find(({ name }) => name === params.view) ?? VIEWS[0];
  const { version } = await readPulse(shop.db);
  // Open requests join at the end, so that a new one moves no button from under the pointer.
  const requests = await loadPage(params, (window) =>
    listRequests(shop.db, { states: view.states, oldestFirst: view.name !== "closed", ...window }),
  );
  const tabs = VIEWS.map(async ({ name, label, states }) => ({
    label: `${label} ${await countRequests(shop.db, states)}`,
    href: `/admin/requests?view=${name}`,
    current: name === view.name,
  }));
  return (
    <>
      <RefreshWithPulse version={version} />
      <PageHeader
        title="售后申请"
        description="“同意”只是答复顾客，不会退款，也不会改动订单。请到您的店铺后台实际办理，再回来标为已办完。"
      >
        {account.role === "owner" && <ButtonLink href="/admin/requests/kinds">申请类型</ButtonLink>}
      </PageHeader>
      <Tabs tabs={await Promise.all(tabs)} />
      {requests.rows.length === 0 && (
        <Card flush>
          <EmptyState icon={ClipboardCheck} title={`没有${view.label}的申请`}>
            {view.empty}
          </EmptyState>
        </Card>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        {requests.rows.map((request) => (
          <RequestCard key={request.id} shop={shop} account={account} request={request} />
        ))}
      </div>
      <Paging path="/admin/requests" params={params} of={requests} />
    </>
  );
}
