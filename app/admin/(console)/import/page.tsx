import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Card, PageHeader } from "@/app/admin/_ui/page-parts";
import { mappingTargets } from "@/lib/importing/layouts/mapping";
import { KIND_NAMES, KINDS } from "@/lib/importing/types";
import { requireAccount } from "@/lib/server/console/access";
import { ButtonLink, buttonClass } from "../../_ui/button";
import { Importer } from "./_parts/importer";
import { RemoveDemoCard } from "./_parts/remove-demo-card";
import { StaleOrdersNotice } from "./_parts/stale-orders-notice";

export const metadata = { title: "导入导出" };

export default async function ImportPage(): Promise<ReactNode> {
  await requireAccount("owner", "/admin/import");
  const targets = Object.fromEntries(KINDS.map((kind) => [kind, mappingTargets(kind)]));
  return (
    <>
      <PageHeader
        title="导入导出"
        description="用您手上现成的表格换上自己的商品和订单。确认之前不会改动任何数据。"
      />
      <StaleOrdersNotice />
      <Importer targets={targets} />
      <RemoveDemoCard />
      <Card
        title="适配建议"
        description="平台导出的文件里没有适配关系。可以从商品标题和描述里找出来，由您批量确认。"
      >
        <ButtonLink href="/admin/import/fit">查看适配建议</ButtonLink>
      </Card>
      <Card title="导出" description="标准格式的 CSV，可以用 Excel 打开，改完再导入。">
        <div className="flex flex-wrap gap-2">
          {KINDS.map((kind) => (
            <a key={kind} href={`/admin/import/export?kind=${kind}`} download className={buttonClass()}>
              <Download aria-hidden className="size-4" />
              {KIND_NAMES[kind]}
            </a>
          ))}
        </div>
      </Card>
    </>
  );
}
