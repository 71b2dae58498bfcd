import Link from "next/link";
import type { ReactNode } from "react";
import { listPath } from "@/lib/owner/console/links";
import { readOverview } from "@/lib/owner/console/overview";
import type { PageProps } from "@/lib/owner/console/paging";
import { formatCount } from "@/lib/owner/console/wording";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";
import { Card, PageHeader } from "../_ui/page-parts";
import { Tabs } from "../_ui/tabs";
import { Chart } from "./_overview/chart";
import { LimitNotice } from "./_overview/limit-notice";
import { SpeedCard, UsageCard } from "./_overview/model-cards";
import { NeedsYou } from "./_overview/needs-you";
import { BestSellersCard, SalesCard } from "./_overview/sales-cards";
import { StaleOrdersNotice } from "./import/_parts/stale-orders-notice";
import { ModelNotice } from "./settings/models/model-notice";
import { SourcesNotice } from "./sources/sources-notice";
import { StartReminder } from "./start/start-reminder";

export const metadata = { title: "概览" };

const SPANS = [1, 7, 30];

export default async function OverviewPage({ searchParams }: PageProps): Promise<ReactNode> {
  const account = await requireAccount("staff");
  const shop = shopOf(getRuntime());
  const asked = Number((await searchParams).days);
  const days = SPANS.includes(asked) ? asked : 7;
  const overview = await readOverview(shop, days);
  const { figures, steps } = overview;
  const tabs = SPANS.map((span) => ({
    label: span === 1 ? "今天" : `近 ${span} 天`,
    href: `/admin?days=${span}`,
    current: span === days,
  }));
  return (
    <>
      <PageHeader title="概览" />
      <ModelNotice place={account.role === "owner" ? "elsewhere" : "staff"} />
      {account.role === "owner" && <SourcesNotice />}
      <StaleOrdersNotice />
      {account.role === "owner" && <LimitNotice />}
      {account.role === "owner" && <StartReminder />}
      <NeedsYou db={shop.db} />
      <Tabs tabs={tabs} />
      <ul aria-label="数据" className="grid grid-cols-2 gap-3 lg:grid-cols-4">
        {Object.values(figures).map(({ label, total, how, params }) => (
          <li key={label}>
            <Link
              href={listPath(params)}
              prefetch={false}
              className="block h-full rounded-xl border border-stone-200 bg-white p-3 hover:border-accent md:p-4"
            >
              <p className="text-stone-700">{label}</p>
              <p className="my-1 text-2xl font-semibold tabular-nums">{formatCount(total)}</p>
              <p className="text-xs leading-5 text-stone-500">{how}</p>
            </Link>
          </li>
        ))}
      </ul>
      <div className="grid gap-4 lg:grid-cols-2">
        <SalesCard {...overview} />
        <BestSellersCard {...overview} />
        <Card title="对话和转人工">
          <Chart labels={steps} series={[figures.conversations, figures.handoffs]} />
        </Card>
        <Card title="点击和加购">
          <Chart labels={steps} series={[figures.clicks, figures.cartAdds]} />
        </Card>
        <Card title="评价和被拦下的说法">
          <Chart labels={steps} series={[figures.up, figures.down, figures.claims]} />
        </Card>
        <SpeedCard {...overview} />
      </div>
      <UsageCard {...overview} />
    </>
  );
}
