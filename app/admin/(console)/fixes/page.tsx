import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Card, EmptyState, PageHeader } from "@/app/admin/_ui/page-parts";
import { countGapGroups, listGapGroups } from "@/db/console/gap-groups";
import { listSavedChecks } from "@/db/console/saved-checks";
import { listDevices } from "@/db/shop/fit";
import { loadPage, type PageProps, type SearchParams } from "@/lib/owner/console/paging";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { type Shop, shopOf } from "@/lib/shop/shop";
import { Paging } from "../../_ui/paging";
import { Tabs } from "../../_ui/tabs";
import { DEVICE_LIST_ID, NoResultRow, UnknownFitRow, UnservedDeviceRow } from "./gap-rows";
import { SavedChecks } from "./saved-checks";

export const metadata = { title: "改进" };

const VIEWS = [
  {
    kind: "unknown_fit",
    label: "适配",
    title: "助手不知道能不能配",
    description: "选一个结论，就会写入适配表。",
    Row: UnknownFitRow,
  },
  {
    kind: "no_result",
    label: "商品",
    title: "顾客想要、却没搜到的商品",
    description:
      "每一条都写明是哪个条件没满足。只是叫法不同的，添加同义词；店里确实没有的，可以作为进货参考。",
    Row: NoResultRow,
  },
  {
    kind: "unserved_device",
    label: "机型",
    title: "顾客在用、店里却配不上的机型",
    description: "只是叫法不同的，添加别名；确实不支持的，可以作为进货参考。",
    Row: UnservedDeviceRow,
  },
] as const;

async function Gaps(props: {
  shop: Shop;
  view: (typeof VIEWS)[number];
  params: SearchParams;
}): Promise<ReactNode> {
  const { shop, view, params } = props;
  const gaps = await loadPage(params, (window) => listGapGroups(shop.db, view.kind, window));
  const devices = view.kind === "unserved_device" ? await listDevices(shop.db) : [];
  return (
    <>
      <Card title={view.title} description={view.description} flush>
        {gaps.rows.length === 0 && <EmptyState icon={CircleCheck} title="暂时没有需要补充的" />}
        <ul className="divide-y divide-stone-100">
          {gaps.rows.map((gap) => (
            <view.Row key={gap.id} shop={shop} gap={gap} />
          ))}
        </ul>
        <datalist id={DEVICE_LIST_ID}>
          {devices.map(({ name }) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </Card>
      <Paging path="/admin/fixes" params={params} of={gaps} />
    </>
  );
}

export default async function FixesPage({ searchParams }: PageProps): Promise<ReactNode> {
  await requireAccount("staff", "/admin/fixes");
  const shop = shopOf(getRuntime());
  const params = await searchParams;
  const view = params.view === "checks" ? null : (VIEWS.find(({ kind }) => kind === params.view) ?? VIEWS[0]);
  const checks = await listSavedChecks(shop.db);
  const tabs = VIEWS.map(async ({ kind, label }) => ({
    label: `${label} ${await countGapGroups(shop.db, kind)}`,
    href: `/admin/fixes?view=${kind}`,
    current: kind === view?.kind,
  }));
  const checksTab = { label: `检查清单 ${checks.length}`, href: "/admin/fixes?view=checks", current: !view };
  return (
    <>
      <PageHeader
        title="改进"
        description="助手没答上来的问题，问得最多的排在最前。回答一次，以后的顾客都能得到答案。"
      />
      <Tabs tabs={[...(await Promise.all(tabs)), checksTab]} />
      {view ? <Gaps shop={shop} view={view} params={params} /> : <SavedChecks shop={shop} checks={checks} />}
    </>
  );
}
