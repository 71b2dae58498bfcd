import { CircleCheck, MessagesSquare, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Card, EmptyState, PageHeader } from "@/app/admin/_ui/page-parts";
import { listReplyModels } from "@/db/console/figures";
import { findConversations } from "@/db/console/find-conversations";
import { countQueue } from "@/db/console/review-queue";
import { conversationPath, listPath, QUEUE_PATH } from "@/lib/owner/console/links";
import { loadPage, type PageProps } from "@/lib/owner/console/paging";
import { filterOf, readListParams } from "@/lib/owner/console/read-filter";
import { formatCount } from "@/lib/owner/console/wording";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";
import { ActionForm } from "../../_ui/action-form";
import { Button, ButtonLink } from "../../_ui/button";
import { Paging } from "../../_ui/paging";
import { Tabs } from "../../_ui/tabs";
import { clearQueue } from "./actions";
import { ConversationRow } from "./conversation-row";
import { ExportLinks } from "./export-links";
import { FilterForm } from "./filter-form";

export const metadata = { title: "对话" };

const EMPTY = {
  narrowed: { icon: SearchX, title: "没有符合条件的对话", children: "换个词，或者少选几个条件试试。" },
  queue: { icon: CircleCheck, title: "都处理完了", children: "转人工、被点踩、没答上来的对话会出现在这里。" },
  all: { icon: MessagesSquare, title: "还没有对话", children: "顾客在店铺里提问后，对话会出现在这里。" },
};

export default async function ConversationsPage({ searchParams }: PageProps): Promise<ReactNode> {
  await requireAccount("staff", "/admin/conversations");
  const shop = shopOf(getRuntime());
  const given = await searchParams;
  const params = readListParams(given);
  const filter = filterOf(params, shop.settings.timeZone);
  const hits = await loadPage(given, (window) => findConversations(shop.db, filter, window));
  const narrowed = Object.entries(params).some(([name, value]) => value && name !== "view");
  const [first] = hits.rows;
  return (
    <>
      <PageHeader title="对话">{first && <ExportLinks of={params} />}</PageHeader>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Tabs
          tabs={[
            { label: "全部", href: listPath({}), current: !filter.queued },
            {
              label: `待处理 ${formatCount(await countQueue(shop.db))}`,
              href: QUEUE_PATH,
              current: !!filter.queued,
            },
          ]}
        />
        {filter.queued && !narrowed && first && (
          <ActionForm
            action={clearQueue}
            values={{ seenAt: shop.now() }}
            confirm="把所有待处理的对话都标为已处理？"
            className="flex flex-wrap gap-2"
          >
            <ButtonLink variant="primary" href={conversationPath(first.id)}>
              逐条处理
            </ButtonLink>
            <Button>全部标为已处理</Button>
          </ActionForm>
        )}
      </div>
      <FilterForm params={params} models={await listReplyModels(shop.db)} />
      <Card flush>
        {!first && <EmptyState {...EMPTY[narrowed || hits.page > 1 ? "narrowed" : (params.view ?? "all")]} />}
        <ul className="divide-y divide-stone-100">
          {hits.rows.map((hit) => (
            <ConversationRow key={hit.id} shop={shop} hit={hit} query={params.q} />
          ))}
        </ul>
      </Card>
      <Paging path="/admin/conversations" params={params} of={hits} />
    </>
  );
}
